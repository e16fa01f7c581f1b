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
    output logic            stone_white_o,
    input  wire logic       ready_i,
    input  wire logic       ranked_i,
    input  wire logic       settled_i,
    input  wire cell_t      five_i,
    // The values reach the search through the evaluator.
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire totals_t    own_i,
    input  wire totals_t    other_i,
    /* verilator lint_on UNUSEDSIGNAL */

    // See cm_gomoku_evaluator and cm_gomoku_table.
    output logic            evaluate_o,
    input  wire score_t     evaluation_i,
    output logic [5:0]      ply_o,
    output logic            probe_o,
    input  wire entry_t     entry_i,
    output logic            store_o,
    output entry_t          entry_o,

    // See cm_gomoku_arbiter.
    output filter_e         filter_o,
    output slot_t           hint_o,
    output logic            pick_o,
    output logic            descend_o,
    output rank_t           last_o,
    output logic            ascend_o,
    input  wire logic       picked_i,
    input  wire rank_t      rank_i
);
  // A node takes its own stone off the board, as soon as it knows that it will try no more moves.
  typedef enum logic [3:0] {
    Idle,
    Iterate,  // Sets up the root.
    Enter,    // Looks at the threats and the table, once the field has settled.
    Weigh,    // Waits for the evaluation,
    Judge,    // and looks at it.
    Await,    // Waits for the arbiter's first move.
    Play,     // Places the stone and goes down.
    Resume,   // Takes a move's score, and chooses the next move, or the same with more effort.
    Leave,    // Stores the result and goes up.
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
  logic stopped_q, removed_q;

  logic scout, futile, razor, late;
  depth_t node_depth, full, reduced;
  cm_gomoku_pruning u_pruning (
      .clk_i,
      .enable_i (busy_o),
      .depth_i  (frame_q.depth),
      .alpha_i  (frame_q.alpha),
      .beta_i   (frame_q.beta),
      .filter_i (frame_q.filter),
      .tried_i  (frame_q.tried),
      .hinted_i (frame_q.hint != NoSlot),
      .evaluation_i,
      .urgency_i(frame_q.last.urgency),
      .scout_o  (scout),
      .futile_o (futile),
      .razor_o  (razor),
      .depth_o  (node_depth),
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

  // What a node knows before its evaluation. `decided` is for threats that decide the game.
  logic entered, must_block, threatened, leaf, has_fours, at_limit, decided, cut_off;
  score_t verdict;
  assign entered = state_q == Enter && settled_i && !root;
  assign must_block = other_i.count[ThreatFive] != 0;
  assign threatened = other_i.count[ThreatOpen] != 0;
  assign leaf = frame_q.depth <= 0;
  assign has_fours = own_i.count[ThreatPromising] != 0 && FourDepth != 0 && frame_q.depth > 9'(-4 * FourDepth);
  assign at_limit = ply_o == 6'(StackPlies - 1);
  assign cut_off = !at_limit && !must_block && scout && (leaf || entry_i.depth >= frame_q.depth[7:0])
      && (entry_i.score >= frame_q.beta ? entry_i.lower : entry_i.upper);

  // The plies to a five: odd for the mover's, and 0 for none in sight.
  logic [2:0] to_five;
  logic [6:0] from_root;
  score_t win;
  always_comb begin
    if (own_i.count[ThreatFive] != 0) to_five = 1;
    else if (other_i.count[ThreatFive] > 1) to_five = 2;
    else if (!must_block && own_i.count[ThreatOpen] != 0) to_five = 3;
    else if (own_i.count[ThreatFork] != 0 && other_i.count[ThreatFour] == 0) to_five = 5;
    else to_five = 0;
  end
  assign decided = to_five != 0;
  assign from_root = 7'(ply_o) + 7'(to_five);
  assign win = Win - 16'(from_root);
  assign verdict = !decided ? entry_i.score : to_five[0] ? win : -win;

  // The ways out of Enter. A forced reply takes no depth, and needs no pick.
  logic known, blocks, last_node;
  assign known = entered && (stop_i || decided || cut_off);
  assign blocks = entered && !known && must_block && !at_limit;
  assign last_node = entered && (at_limit || !must_block && leaf && !has_fours);

  // And out of Judge: reverse futility, razoring, and continuous fours, where a leaf keeps its evaluation
  // unless a run of fours wins.
  logic stands, razed, leaves;
  assign stands = state_q == Judge
      && (removed_q || (leaf ? evaluation_i >= frame_q.beta : futile || razor && !has_fours));
  assign razed = state_q == Judge && !leaf && razor;
  assign leaves = state_q == Leave && ready_i;

  // Principal variation search: a move that beats alpha is searched again with more effort. Late moves
  // are pruned, unless every move so far loses.
  logic again, more_moves, more_fours, stores, removes;
  assign again = !stopped_q && reply_q > frame_q.alpha
      && (frame_q.effort == Reduced || frame_q.effort == Scout && reply_q < frame_q.beta);
  assign more_moves = in_moves && reply_q < frame_q.beta
      && (root || frame_q.best <= -WinBound && reply_q <= -WinBound || !late);
  assign more_fours = in_fours && reply_q < WinBound && frame_q.tried != 1;
  assign stores = in_moves && frame_q.tried != 0 && !stopped_q;
  assign removes = known || last_node || stands && !removed_q || leaves && !root;

  assign busy_o = state_q != Idle;
  assign report_o = state_q == Report;
  assign descend_o = state_q == Play && ready_i || blocks;
  assign ascend_o = known || stands || leaves && !root;
  assign node_o = descend_o || state_q == Iterate;
  assign mover_o = white_i ^ ply_o[0];
  assign toggle_o = descend_o || removes;
  assign cell_o = descend_o ? frame_q.played : parent_q.played;
  assign stone_white_o = mover_o ^ !descend_o;
  assign evaluate_o = entered;
  assign probe_o = state_q == Enter;
  assign store_o = leaves && stores;
  assign entry_o = '{
          best: frame_q.best_slot,
          score: frame_q.best,
          depth: frame_q.depth[7:0],
          lower: frame_q.raised,
          upper: frame_q.best < frame_q.beta
      };

  // The scan begins before the threats are counted, and again if they, or razoring, change its filter.
  always_comb begin
    filter_o = frame_q.filter;
    if (state_q == Enter) begin
      if (leaf) filter_o = FilterPromisingFour;
      else filter_o = !settled_i ? FilterAny : must_block ? FilterBlock : threatened ? FilterDefence : FilterAny;
    end
    if (razed) filter_o = FilterPromisingFour;
  end
  assign pick_o = razed || state_q == Enter && (root ? settled_i : ranked_i || settled_i && !leaf && threatened);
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

  task automatic take_pick(effort_e effort);
    frame_q.last <= rank_i;
    frame_q.played <= cell_of(rank_i.slot);
    frame_q.effort <= effort;
    state_q <= rank_i.urgency != 0 ? Play : Leave;
  endtask

  always_ff @(posedge clk_i) begin
    assert (rst_i || !(descend_o && removes));
    assert (rst_i || !blocks || forced && frame_q.played == five_i);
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
        // While the field settles, the frame is made ready for a block.
        frame_q.filter <= settled_i ? filter_o : FilterBlock;
        frame_q.played <= five_i;
        frame_q.effort <= Full;
        frame_q.best <= -Win;
        frame_q.raised <= 1'b0;
        frame_q.tried <= '0;
        if (!root) {frame_q.hint, frame_q.best_slot} <= {2{entry_i.best}};
        if (entered && stop_i) stopped_q <= 1'b1;
        removed_q <= last_node;
        if (settled_i) state_q <= root ? Await : Weigh;
      end

      Weigh: state_q <= Judge;

      Judge: begin
        if (leaf || razor) begin
          automatic logic [2:0] width = frame_q.depth < 0 ? 3'(FourWidth[1]) : 3'(FourWidth[0]);
          automatic logic [2:0] promising = own_i.count[ThreatPromising];
          if (!leaf) frame_q.depth <= '0;
          frame_q.filter <= FilterPromisingFour;
          frame_q.tried <= {3'd0, promising < width ? promising : width};
          frame_q.best <= evaluation_i;
        end else begin
          frame_q.depth <= node_depth;
        end
        state_q <= Await;
      end

      Await: begin
        if (picked_i) begin
          take_pick(Full);
          // With no pattern left on the board, neither side can get anywhere.
          if (rank_i.urgency == 0 && in_moves) frame_q.best <= '0;
        end
      end

      Play: if (choice_o == NoCell) choice_o <= frame_q.played;

      Resume: begin
        if (again) begin
          frame_q.effort <= frame_q.effort == Reduced ? Scout : Full;
          state_q <= Play;
        end else begin
          if (in_fours) frame_q.tried <= frame_q.tried - 1;
          else if (frame_q.tried != '1) frame_q.tried <= frame_q.tried + 1;
          if (forced || (in_fours ? reply_q >= WinBound : reply_q > frame_q.best)) frame_q.best <= reply_q;
          if (reply_q > frame_q.alpha) begin
            frame_q.alpha <= reply_q;
            frame_q.raised <= 1'b1;
            frame_q.best_slot <= frame_q.last.slot;
            if (root && !stopped_q) {choice_o, score_o} <= {frame_q.played, reply_q};
          end
          take_pick(in_moves ? Reduced : Full);
          if (stopped_q || !more_moves && !more_fours) state_q <= Leave;
        end
      end

      Leave: begin
        if (leaves && root) begin
          state_q <= stores ? Report : Idle;
          if (stores) depth_o <= depth_o + 1;
        end
      end

      Report: begin
        if (report_ready_i) begin
          automatic logic certain = frame_q.tried == 1 || score_o >= WinBound || score_o <= -WinBound;
          state_q <= certain || soft_stop_i || depth_o == last_depth_i ? Idle : Iterate;
        end
      end

      default: state_q <= Idle;
    endcase

    if (ascend_o) begin
      reply_q <= -(state_q == Enter ? verdict : state_q == Judge ? evaluation_i : frame_q.best);
      frame_q <= parent_q;
      ply_o <= ply_o - 1;
      state_q <= Resume;
    end

    if (descend_o) begin
      automatic frame_t saved = frame_q;
      if (frame_q.effort == Reduced && reduced == full) saved.effort = Scout;
      stack[ply_o] <= saved;
      if (in_fours) begin
        frame_q.depth <= frame_q.depth - 4;
        frame_q.alpha <= -WinBound;
        frame_q.beta <= 1 - WinBound;
      end else begin
        if (!forced) frame_q.depth <= frame_q.effort == Reduced ? reduced : full;
        frame_q.alpha <= frame_q.effort == Full ? -frame_q.beta : ~frame_q.alpha;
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
