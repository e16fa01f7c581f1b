// Picks a node's cells in the order of their ranks, with no move list. A scan, of 33 cells a beat, finds
// each beat's best cell: it takes ten cycles on 15x15, and sixteen on 20x20. When a cell is played, only its
// beat is scanned again, before the stone shows, so the next pick is ready when the search comes back.
`default_nettype none

module cm_gomoku_arbiter
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
#(
    parameter int Size = 15
) (
    input  wire logic    clk_i,
    input  wire logic    rst_i,

    // The node, in the cycle of start_i or advance_i. The hint, if it passes, ranks first; it holds
    // through a scan.
    input  wire logic    white_i,
    input  wire filter_e filter_i,
    input  wire slot_t   hint_i,
    input  wire logic [5:0] ply_i,

    // Begins a scan, in place of any that is under way.
    input  wire logic    start_i,
    // Comes with the toggle that plays last_i, as the search goes down. For seven cycles nothing else may.
    input  wire logic    advance_i,
    input  wire rank_t   last_i,
    // The search goes up, nine cycles or more after it came down. It ends a scan, and overrides a start.
    input  wire logic    return_i,

    // The node's best cell that has not been played: from done_o on, or from the cycle after return_i.
    output logic         done_o,
    output rank_t        best_o,

    // The banks answer a query a cycle later.
    output query_t                   query_o,
    input  wire urgency_t [Ways-1:0] urgency_i[Banks]
);
  localparam int Beats = (Size * Size + Lanes - 1) / Lanes;

  typedef struct packed {
    urgency_t   urgency;
    logic [5:0] lane;
  } bid_t;

  // Of equals, the first wins.
  function automatic bid_t better(bid_t first, bid_t second);
    return first.urgency < second.urgency ? second : first;
  endfunction

  function automatic bid_t bid(int lane);
    return {urgency_i[lane%Banks][lane/Banks], 6'(lane)};
  endfunction

  function automatic bid_t best_of_four(int lane);
    return better(better(bid(lane), bid(lane + 1)), better(bid(lane + 2), bid(lane + 3)));
  endfunction

  // Bit n is set n + 1 cycles after advance_i.
  logic [6:0] advanced_q;
  logic scanning_q, cancel;
  assign cancel = start_i || advance_i || return_i || rst_i;

  always_ff @(posedge clk_i) begin : ask
    assert (rst_i || advanced_q[5:0] == 0 || !cancel);
    advanced_q <= rst_i ? '0 : {advanced_q[5:0], advance_i};
    if (start_i || advance_i || query_o.valid) begin
      automatic logic [3:0] beat = advance_i ? last_i.slot.beat : start_i ? '0 : query_o.beat + 1;
      query_o.beat <= beat;
      query_o.hint_lane <= beat == hint_i.beat ? hint_i.lane : '1;
      query_o.valid <= start_i || scanning_q && query_o.beat != 4'(Beats - 1);
    end
    if (start_i || advance_i) begin
      scanning_q <= !advance_i;
      query_o.white <= white_i;
      query_o.filter <= filter_i;
      query_o.ceiling <= advance_i ? last_i.urgency : '1;
      query_o.tie_lane <= advance_i ? last_i.slot.lane + 1 : '0;
    end
    // Only now has the last stone but one settled in the banks, and the last not yet begun to.
    if (advanced_q[2]) query_o.valid <= 1'b1;
    if (advance_i || return_i || rst_i) query_o.valid <= 1'b0;
  end

  // Each beat's best, for this node and, in block RAM, for those above it.
  bid_t [Beats-1:0] bids_q, parent_q;
  (* no_rw_check *) logic [Beats*$bits(bid_t)-1:0] stack[StackPlies];

  // A tree of comparators in two stages, three levels each.
  logic answered_q, narrowed_q;
  logic [3:0] answered_beat_q, narrowed_beat_q;
  bid_t finalists_q[5];

  always_ff @(posedge clk_i) begin : compare
    answered_q <= query_o.valid && !cancel;
    answered_beat_q <= query_o.beat;
    narrowed_q <= answered_q && !cancel;
    narrowed_beat_q <= answered_beat_q;
    done_o <= narrowed_q && !answered_q && !cancel;
    if (answered_q) begin
      for (int group = 0; group < 4; group++) begin
        finalists_q[group] <= better(best_of_four(8 * group), best_of_four(8 * group + 4));
      end
      finalists_q[4] <= bid(Lanes - 1);
    end
    if (narrowed_q) begin
      automatic bid_t early = better(finalists_q[0], finalists_q[1]);
      automatic bid_t late = better(better(finalists_q[2], finalists_q[3]), finalists_q[4]);
      for (int beat = 0; beat < Beats; beat++) begin
        if (narrowed_beat_q == 4'(beat)) bids_q[beat] <= better(early, late);
      end
    end
    if (advanced_q[6]) stack[ply_i-1] <= bids_q;
    parent_q <= stack[ply_i-1];
    if (return_i) bids_q <= parent_q;
  end

  always_comb begin
    rank_t ranks[Beats];
    for (int beat = 0; beat < Beats; beat++) ranks[beat] = {bids_q[beat].urgency, 4'(beat), bids_q[beat].lane};
    for (int step = 1; step < Beats; step *= 2) begin
      for (int beat = 0; beat + step < Beats; beat += 2 * step) begin
        if (ranks[beat].urgency < ranks[beat+step].urgency) ranks[beat] = ranks[beat+step];
      end
    end
    best_o = ranks[0];
  end
endmodule

`default_nettype wire
