// Picks the best cell that passes a filter and ranks below the last one, so a node needs no move
// list. It scans 33 cells a beat: a pick takes ten cycles on 15x15, and sixteen on 20x20.
`default_nettype none

module cm_gomoku_arbiter
  import cm_gomoku_pkg::*;
#(
    parameter int Size = 15
) (
    input  wire logic    clk_i,
    input  wire logic    rst_i,

    // The other inputs hold from start_i to done_o. The hint, if it passes, ranks first.
    input  wire logic    start_i,
    input  wire logic    white_i,
    input  wire filter_e filter_i,
    input  wire slot_t   hint_i,
    input  wire rank_t   last_i,

    // best_o holds until the next start.
    output logic         done_o,
    output rank_t        best_o,

    // The banks answer a query a cycle later.
    output query_t                   query_o,
    input  wire urgency_t [Ways-1:0] urgency_i[Banks]
);
  localparam logic [3:0] LastBeat = 4'((Size * Size - 1) / Lanes);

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

  always_ff @(posedge clk_i) begin : ask
    if (start_i || query_o.valid) begin
      automatic logic [3:0] beat = start_i ? '0 : query_o.beat + 1;
      query_o.valid <= start_i || query_o.beat != LastBeat;
      query_o.beat <= beat;
      query_o.white <= white_i;
      query_o.filter <= filter_i;
      query_o.ceiling <= last_i.urgency;
      query_o.hint_lane <= beat == hint_i.beat ? hint_i.lane : '1;
      if (beat == last_i.slot.beat) query_o.tie_lane <= last_i.slot.lane + 1;
      else query_o.tie_lane <= beat > last_i.slot.beat || last_i.slot == NoSlot ? '0 : '1;
    end
    if (rst_i) query_o.valid <= 1'b0;
  end

  // A tree of comparators in two stages, three levels each.
  logic answered_q, narrowed_q;
  logic [3:0] answered_beat_q, narrowed_beat_q;
  bid_t finalists_q[5];

  always_ff @(posedge clk_i) begin : compare
    answered_q <= query_o.valid;
    answered_beat_q <= query_o.beat;
    narrowed_q <= answered_q;
    narrowed_beat_q <= answered_beat_q;
    done_o <= narrowed_q && !answered_q;
    if (answered_q) begin
      for (int group = 0; group < 4; group++) begin
        finalists_q[group] <= better(best_of_four(8 * group), best_of_four(8 * group + 4));
      end
      finalists_q[4] <= bid(Lanes - 1);
    end
    if (narrowed_q) begin
      automatic bid_t early = better(better({best_o.urgency, 6'h3f}, finalists_q[0]), finalists_q[1]);
      automatic bid_t late = better(better(finalists_q[2], finalists_q[3]), finalists_q[4]);
      automatic bid_t winner = better(early, late);
      if (winner.lane != 6'h3f) best_o <= {winner.urgency, narrowed_beat_q, winner.lane};
    end
    if (start_i) best_o.urgency <= '0;
  end
endmodule

`default_nettype wire
