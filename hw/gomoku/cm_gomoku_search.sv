// Iterative-deepening alpha-beta, with the steps of crates/model/src/gomoku/search.rs in the same
// order. The current node's frame is a register, and its ancestors' are on a stack in block RAM.
`default_nettype none

module cm_gomoku_search
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
  import cm_gomoku_weights_pkg::*;
#(
    parameter int Size = 15
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    // The mover must have no five to make. The inputs hold until busy_o falls.
    input  wire logic       start_i,
    input  wire logic       white_i,
    input  wire logic [5:0] last_depth_i,
    output logic            busy_o,

    // The best move so far, which is no cell while none has a pattern. report_o holds after each
    // iteration until report_ready_i.
    output cell_t           choice_o,
    output score_t          score_o,
    output logic [5:0]      depth_o,
    output logic            report_o,
    input  wire logic       report_ready_i,

    // See cm_gomoku_limits.
    output logic            node_o,
    input  wire logic       stop_i,
    input  wire logic       soft_stop_i,

    // See cm_gomoku_field. The totals are those of mover_o, which outside a search is white_i.
    output logic            mover_o,
    output logic            toggle_o,
    output cell_t           cell_o,
    input  wire logic       ready_i,
    input  wire logic       ranked_i,
    input  wire logic       settled_i,
    // The values reach the search through the evaluator.
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire totals_t    own_i,
    input  wire totals_t    other_i,
    /* verilator lint_on UNUSEDSIGNAL */

    // The evaluator and the table answer enter_o a cycle later.
    output logic            enter_o,
    input  wire score_t     evaluation_i,
    output logic [5:0]      ply_o,
    input  wire entry_t     entry_i,
    output logic            store_o,
    output entry_t          entry_o,

    // See cm_gomoku_arbiter.
    output logic            pick_o,
    output filter_e         filter_o,
    output slot_t           hint_o,
    output rank_t           last_o,
    input  wire logic       picked_i,
    input  wire rank_t      rank_i
);
  typedef enum logic [3:0] {
    Idle,
    Iterate,  // Sets up the root.
    Enter,    // Looks at the threats, once the field has settled.
    Judge,    // Looks at the evaluation and the table.
    Pick,     // Asks the arbiter for the next move,
    Await,    // and waits for it.
    Play,     // Places the stone and goes down.
    Leave,    // Goes up, after storing the result.
    Resume,   // Goes down again with another depth or window, or removes the stone.
    Next,     // Decides whether to try another move.
    Report
  } state_e;

  // How a move is being searched: with less depth, with a null window, or in full.
  typedef enum logic [1:0] {
    Reduced,
    Scout,
    Full
  } effort_e;

  typedef struct packed {
    depth_t     depth;
    score_t     alpha;
    score_t     beta;
    // The node's result so far.
    score_t     best;
    logic       raised;
    slot_t      best_slot;
    filter_e    filter;
    slot_t      hint;
    // The moves tried; in a run of fours, those still to try.
    logic [5:0] tried;
    rank_t      last;
    cell_t      played;
    effort_e    effort;
  } frame_t;

  state_e state_q;
  frame_t frame_q, parent_q;
  (* no_rw_check *) logic [$bits(frame_t)-1:0] stack[StackPlies];
  score_t reply_q;
  logic stopped_q;

  logic scout, futile, razor, late;
  depth_t full, reduced;
  cm_gomoku_pruning u_pruning (
      .clk_i,
      .enable_i (busy_o),
      .depth_i  (frame_q.depth),
      .alpha_i  (frame_q.alpha),
      .beta_i   (frame_q.beta),
      .filter_i (frame_q.filter),
      .tried_i  (frame_q.tried),
      .evaluation_i,
      .scout_o  (scout),
      .futile_o (futile),
      .razor_o  (razor),
      .late_o   (late),
      .full_o   (full),
      .reduced_o(reduced)
  );

  // The three kinds of node. The root is always of the last.
  logic root, in_fours, forced, in_moves;
  assign root = ply_o == 0;
  assign in_fours = frame_q.filter == FilterPromisingFour;
  assign forced = frame_q.filter == FilterBlock && !root;
  assign in_moves = !in_fours && !forced;

  // Principal variation search: a move that beats alpha is searched again with more effort.
  logic again, descend, stores, leave;
  assign again = !stopped_q && reply_q > frame_q.alpha
      && (frame_q.effort == Reduced || frame_q.effort == Scout && reply_q < frame_q.beta);
  assign descend = state_q == Play || state_q == Resume && again;
  assign stores = in_moves && frame_q.tried != 0 && !stopped_q;
  assign leave = state_q == Leave && ready_i;

  assign busy_o = state_q != Idle;
  assign report_o = state_q == Report;
  assign node_o = descend || state_q == Iterate;
  assign mover_o = white_i ^ ply_o[0];
  assign toggle_o = state_q == Play || state_q == Resume && !again;
  assign cell_o = frame_q.played;
  assign enter_o = state_q == Enter && settled_i;
  assign store_o = leave && stores;
  assign entry_o = '{
          best: frame_q.best_slot,
          score: frame_q.best,
          depth: frame_q.depth[7:0],
          lower: frame_q.raised,
          upper: frame_q.best < frame_q.beta
      };
  assign pick_o = state_q == Pick && ranked_i;
  assign filter_o = frame_q.filter;
  assign hint_o = frame_q.hint;
  assign last_o = frame_q.last;

  // Each beat's first cell is a constant, so that this needs no division.
  function automatic cell_t cell_of(slot_t slot);
    cell_t at;
    logic [5:0] column;
    at = '0;
    for (int beat = 0; beat * Lanes < Size * Size; beat++) begin
      if (slot.beat == 4'(beat)) at = {5'(beat * Lanes / Size), 5'(beat * Lanes % Size)};
    end
    column = 6'(at.column) + slot.lane;
    for (int rows = 3; rows > 0; rows--) begin
      if (column >= 6'(rows * Size)) return {at.row + 5'(rows), 5'(column - 6'(rows * Size))};
    end
    return {at.row, 5'(column)};
  endfunction

  function automatic score_t win_in(score_t plies);
    return Win - plies - 16'(ply_o);
  endfunction

  always_ff @(posedge clk_i) begin
    if (busy_o) parent_q <= stack[ply_o-1];

    unique case (state_q)
      Idle: begin
        if (start_i) begin
          choice_o <= NoCell;
          {score_o, depth_o, stopped_q} <= '0;
          frame_q.best_slot <= NoSlot;
          state_q <= Iterate;
        end
      end

      Iterate: begin
        frame_q.depth <= {1'b0, depth_o + 6'd1, 2'b00};
        frame_q.alpha <= -Win;
        frame_q.beta <= Win;
        frame_q.hint <= frame_q.best_slot;
        state_q <= Enter;
      end

      Enter: begin
        if (settled_i) begin
          automatic logic must_block = other_i.count[ThreatFive] != 0;
          automatic logic threatened = other_i.count[ThreatOpen] != 0;
          frame_q.filter <= must_block ? FilterBlock : threatened ? FilterDefence : FilterAny;
          frame_q.best <= -Win;
          frame_q.raised <= 1'b0;
          frame_q.tried <= '0;
          frame_q.last <= StartRank;
          state_q <= Leave;
          if (root) state_q <= Pick;
          else if (stop_i) stopped_q <= 1'b1;
          // Threats that decide the game.
          else if (own_i.count[ThreatFive] != 0) frame_q.best <= win_in(1);
          else if (other_i.count[ThreatFive] > 1) frame_q.best <= -win_in(2);
          else if (!must_block && own_i.count[ThreatOpen] != 0) frame_q.best <= win_in(3);
          else if (own_i.count[ThreatFork] != 0 && other_i.count[ThreatFour] == 0) frame_q.best <= win_in(5);
          else state_q <= Judge;
        end
      end

      Judge: begin
        automatic logic leaf = frame_q.depth <= 0;
        automatic logic bounded = entry_i.score >= frame_q.beta ? entry_i.lower : entry_i.upper;
        automatic logic [2:0] width = frame_q.depth < 0 ? 3'(FourWidth[1]) : 3'(FourWidth[0]);
        automatic logic [2:0] promising = own_i.count[ThreatPromising];
        automatic logic spent = FourDepth == 0 || frame_q.depth <= 9'(-4 * FourDepth);
        frame_q.hint <= NoSlot;
        frame_q.best <= evaluation_i;
        state_q <= Leave;
        if (ply_o == 6'(StackPlies - 1)) begin
          // The stack is full: the evaluation stands.
        end else if (forced) begin
          state_q <= Pick;
        end else if (!leaf && scout && entry_i.depth >= frame_q.depth[7:0] && bounded) begin
          // Table cut-off.
          frame_q.best <= entry_i.score;
        end else if (!leaf && futile) begin
          // Reverse futility: the evaluation stands.
        end else if (leaf || razor) begin
          // Continuous fours: a leaf keeps its evaluation unless a run of fours wins.
          if (!leaf) frame_q.depth <= '0;
          frame_q.filter <= FilterPromisingFour;
          frame_q.tried <= {3'd0, promising < width ? promising : width};
          if (evaluation_i < frame_q.beta && !spent && promising != 0) state_q <= Pick;
        end else begin
          frame_q.best <= -Win;
          frame_q.hint <= entry_i.best;
          frame_q.best_slot <= entry_i.best;
          state_q <= Pick;
        end
      end

      Pick: if (ranked_i) state_q <= Await;

      Await: begin
        if (picked_i) begin
          frame_q.last <= rank_i;
          frame_q.played <= cell_of(rank_i.slot);
          frame_q.effort <= !in_moves || frame_q.tried == 0 ? Full : reduced < full ? Reduced : Scout;
          state_q <= rank_i.urgency != 0 ? Play : Leave;
          // With no pattern left on the board, neither side can get anywhere.
          if (rank_i.urgency == 0 && in_moves && frame_q.tried == 0) frame_q.best <= '0;
        end
      end

      Play: if (choice_o == NoCell) choice_o <= frame_q.played;

      Leave: begin
        if (leave && root) begin
          state_q <= stores ? Report : Idle;
          if (stores) depth_o <= depth_o + 1;
        end else if (leave) begin
          reply_q <= -frame_q.best;
          frame_q <= parent_q;
          ply_o <= ply_o - 1;
          state_q <= Resume;
        end
      end

      Resume: begin
        if (!again) begin
          state_q <= Next;
          if (in_fours) frame_q.tried <= frame_q.tried - 1;
          else if (frame_q.tried != '1) frame_q.tried <= frame_q.tried + 1;
          if (forced || (in_fours ? reply_q >= WinBound : reply_q > frame_q.best)) frame_q.best <= reply_q;
          if (reply_q > frame_q.alpha) begin
            frame_q.alpha <= reply_q;
            frame_q.raised <= 1'b1;
            frame_q.best_slot <= frame_q.last.slot;
            if (root && !stopped_q) {choice_o, score_o} <= {frame_q.played, reply_q};
          end
        end
      end

      Next: begin
        // Late-move pruning, unless every move so far loses.
        automatic logic more_moves = frame_q.best < frame_q.beta && (root || frame_q.best <= -WinBound || !late);
        automatic logic more_fours = frame_q.best < WinBound && frame_q.tried != 0;
        state_q <= !stopped_q && (in_moves && more_moves || in_fours && more_fours) ? Pick : Leave;
      end

      Report: begin
        if (report_ready_i) begin
          automatic logic decided = frame_q.tried == 1 || score_o >= WinBound || score_o <= -WinBound;
          state_q <= decided || soft_stop_i || depth_o == last_depth_i ? Idle : Iterate;
        end
      end

      default: state_q <= Idle;
    endcase

    if (descend) begin
      automatic frame_t saved = frame_q;
      if (state_q == Resume) saved.effort = frame_q.effort == Reduced ? Scout : Full;
      stack[ply_o] <= saved;
      if (in_fours) begin
        frame_q.depth <= frame_q.depth - 4;
        frame_q.alpha <= -WinBound;
        frame_q.beta <= 1 - WinBound;
      end else begin
        // A forced reply takes no depth.
        if (!forced) frame_q.depth <= saved.effort == Reduced ? reduced : full;
        frame_q.alpha <= saved.effort == Full ? -frame_q.beta : ~frame_q.alpha;
        frame_q.beta <= -frame_q.alpha;
      end
      ply_o <= ply_o + 1;
      state_q <= Enter;
    end

    if (rst_i) begin
      state_q <= Idle;
      ply_o <= '0;
    end
  end
endmodule

`default_nettype wire
