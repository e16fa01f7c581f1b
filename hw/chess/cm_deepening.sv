// Iterative deepening: each search's depths and aspiration windows, a lower level's glance, and the
// main search's replies. The ring stands still while a search's next root is worked out.
`default_nettype none

module cm_deepening
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    input  wire logic       start_i,
    input  wire logic [5:0] first_depth_i,
    input  wire logic [5:0] last_depth_i,
    // Holds until the last reply.
    input  wire logic       reports_fill_i,
    input  wire tunables_t  tunables_i,

    // cm_skill.
    input  wire level_t level_i,
    output move_t       best_o,
    output logic        glancing_o,

    // A search's root has ended, and is in attack. From the next cycle it is in lap_i and node_i, and
    // the next one is in root_o once hold_o is low. ends_o says that there is none, for any search.
    input wire logic  root_ends_i,
    input wire lap_t  lap_i,
    input wire node_t node_i,
    input wire logic  stopped_i,
    output logic      hold_o,
    output root_t     root_o,
    output logic      ends_o,
    output logic      may_stop_o,

    // From cm_lines.
    input wire extension_t extension_i,
    input wire logic       extends_i,

    input wire logic [47:0] nodes_i,
    input wire ply_t        deepest_i,
    input wire logic [23:0] filled_i,
    input wire logic        soft_limit_i,

    output logic      read_line_o,
    output ply_t      line_ply_o,
    input wire move_t line_move_i,

    // A reply is taken in a cycle with reply_ready_i. Its id is not filled in.
    output logic      reply_valid_o,
    input  wire logic reply_ready_i,
    output response_t reply_o,
    output progress_t progress_o
);
  // Aspiration starts at this depth, and gives way to an open window at 1024.
  localparam logic [5:0] AspirationDepth = 6'd4;

  typedef enum logic [3:0] {
    Idle, Run, Settle, Judge, Window, Fetch, Pack, SendLine, SendFill, SendReport, Deepen, SendBest
  } state_e;

  state_e state_q;
  logic [5:0] depth_q, last_q;
  score_t centre_q, score_q;
  // Each search's half-width, or 0 for an open window.
  logic [10:0] widths_q[MaxSearches], width, first_width;
  logic complete_q, news_q;
  ply_t line_end_q;
  // One bit more than a ply: a line is padded to a multiple of four.
  logic [6:0] ply_q;
  logic [3:0][15:0] packed_q;
  logic [3:0] revision_q;

  assign hold_o = state_q != Idle && (root_ends_i || state_q != Run);
  assign ends_o = state_q == Idle;
  assign width = widths_q[lap_i.search];
  assign first_width = depth_q + 6'd1 >= AspirationDepth ? 11'(tunable(tunables_i, TunableAspirationWindow)) : '0;
  assign may_stop_o = depth_q != 6'd1;
  assign read_line_o = state_q == Fetch;
  assign line_ply_o = ply_q[5:0];
  assign reply_valid_o = state_q inside {SendLine, SendFill, SendReport, SendBest};

  always_comb begin
    reply_o = '{data: {nodes_i, score_q}, arg: 16'(best_o), last: 1'b1, kind: KindBest, id: '0};
    if (state_q == SendLine) begin
      reply_o = '{data: packed_q, arg: {9'd0, ply_q - 7'd4}, last: 1'b0, kind: KindLine, id: '0};
    end else if (state_q == SendFill) begin
      reply_o = '{data: 64'(filled_i), arg: '0, last: 1'b0, kind: KindValue, id: '0};
    end else if (state_q == SendReport) begin
      {reply_o.arg, reply_o.last, reply_o.kind} = {complete_q, 7'(deepest_i), 8'(depth_q), 1'b0, KindReport};
    end
  end

  always_ff @(posedge clk_i) begin : deepen
    logic open;
    unique case (state_q)
      Idle:
      if (start_i) begin
        depth_q <= first_depth_i > level_i.first_sight ? level_i.first_sight : first_depth_i;
        last_q <= last_depth_i;
        {score_q, best_o, news_q, line_end_q} <= '0;
        state_q <= Run;
      end
      Run: if (root_ends_i) state_q <= Settle;
      // The clock and the lines finish with the laps ahead.
      Settle: begin
        centre_q <= final_score(node_i, '0);
        {root_o.depth, root_o.hint} <= {node_i.depth, node_i.hint};
        if (!extension_i.valid) state_q <= Judge;
      end
      Judge: begin
        ply_q <= '0;
        // If a glance finds no move, the last line stands.
        complete_q <= !stopped_i && (glancing_o || node_i.moves != '0);
        state_q <= Window;
        if (lap_i.fresh) begin
          {root_o.depth, root_o.hint, widths_q[lap_i.search]} <= {7'(depth_q), hint_t'('0), 11'd0};
        end else if (!stopped_i && !glancing_o && node_i.moves != '0 &&
                     !(node_i.raised_alpha && node_i.best < node_i.beta)) begin
          widths_q[lap_i.search] <= width << 1;
        end else if (lap_i.search != Main) begin
          // A helper works a ply ahead of the main search, and fills the table for it.
          {root_o.depth, widths_q[lap_i.search]} <= {7'(depth_q) + 7'(depth_q != last_q), first_width};
        end else begin
          if (!stopped_i && !glancing_o && node_i.moves == '0) score_q <= centre_q;
          state_q <= news_q && !level_i.draws_lots ? Fetch : Deepen;
        end
      end
      Window: begin
        open = width == '0 || width[10];
        root_o.alpha <= open ? -Infinity : centre_q - 16'(width);
        root_o.beta <= open ? Infinity : centre_q + 16'(width);
        if (glancing_o) {root_o.alpha, root_o.beta} <= {level_i.floor, Infinity};
        state_q <= Run;
      end
      Fetch: state_q <= Pack;
      Pack: begin
        packed_q <= {ply_q < 7'(line_end_q) ? 16'(line_move_i) : 16'd0, packed_q[3:1]};
        ply_q <= ply_q + 7'd1;
        state_q <= &ply_q[1:0] ? SendLine : Fetch;
      end
      SendLine: if (reply_ready_i) state_q <= ply_q < 7'(line_end_q) ? Fetch : reports_fill_i ? SendFill : SendReport;
      SendFill: if (reply_ready_i) state_q <= SendReport;
      SendReport: if (reply_ready_i) state_q <= Deepen;
      Deepen: begin
        news_q <= 1'b0;
        state_q <= SendBest;
        glancing_o <= 1'b0;
        if (complete_q && !glancing_o && (!soft_limit_i || level_i.draws_lots)) begin
          if (depth_q != last_q && depth_q < level_i.sight) begin
            {depth_q, root_o.depth, widths_q[Main]} <= {depth_q + 6'd1, 7'(depth_q) + 7'd1, first_width};
            state_q <= Window;
          end else if (level_i.glances) begin
            {glancing_o, state_q} <= {1'b1, Window};
          end
        end
      end
      SendBest: if (reply_ready_i) state_q <= Idle;
      default: state_q <= Idle;
    endcase

    if (extends_i && extension_i.ply == '0) begin
      {news_q, best_o, score_q, line_end_q} <= {1'b1, extension_i.first, extension_i.score, extension_i.line_end};
      revision_q <= revision_q + 4'd1;
    end
    if (rst_i) {state_q, line_end_q, revision_q, depth_q, score_q, glancing_o} <= '0;
  end

  assign progress_o = '{
          searching: state_q != Idle, revision: revision_q, depth: depth_q, line_plies: line_end_q, score: score_q
      };

`ifdef FORMAL
  // At most so many steps remain until the ring runs again, or the search has ended.
  logic [7:0] steps, line_steps;
  logic waits, stopped_q;

  assign line_steps = 8'd5 + 8'd3 * (8'd64 - 8'(ply_q));
  assign waits = reply_valid_o && !reply_ready_i || state_q == Settle && extension_i.valid;

  always_comb begin
    case (state_q)
      Settle: steps = 8'd200;
      Judge: steps = 8'd199;
      SendLine: steps = line_steps + 8'd2;
      Fetch: steps = line_steps + 8'd1;
      Pack: steps = line_steps;
      SendFill: steps = 8'd4;
      SendReport: steps = 8'd3;
      Deepen: steps = 8'd2;
      Window, SendBest: steps = 8'd1;
      default: steps = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (state_q == Judge && stopped_i && lap_i.search == Main && !lap_i.fresh) stopped_q <= 1'b1;
    if (rst_i || ends_o) stopped_q <= 1'b0;

    if (!rst_i) begin
      if (hold_o && !root_ends_i) holds_only_to_work: assert (steps != '0);
      if ($past(!rst_i && steps != '0)) makes_progress: assert ($past(waits) ? $stable(steps) : steps < $past(steps));
      if ($past(!rst_i && !ends_o)) ends_with_its_last_reply:
        assert (ends_o == $past(reply_valid_o && reply_ready_i && reply_o.last));
      if (stopped_q) obeys_a_stop: assert (!(state_q inside {Run, Settle, Judge, Window}));

      // For the induction.
      assert (state_q <= SendBest && !(stopped_q && complete_q));
      if (state_q inside {Fetch, Pack, SendLine}) assert (ply_q <= (state_q == SendLine ? 7'd64 : 7'd63));
    end
  end
`endif
endmodule

`default_nettype wire
