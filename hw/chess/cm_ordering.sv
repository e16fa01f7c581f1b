// What the search learns about quiet moves: history, killers and counter moves. A history is a
// counter in RAM; its class, two bits, lives in its cell, where the arbiter reads it as a priority.
`default_nettype none

module cm_ordering
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,

    input wire beat_t     beat_i,
    input wire entry_e    entry_i,
    input wire tunables_t tunables_i,
    input wire ply_t      ply_i,
    input wire node_t     node_i,
    // The node's side, its current move and its first killer.
    input wire logic      black_i,
    input wire pair_t     pair_i,
    input wire pair_t     first_killer_i,
    // The side to move on the board, which in attack is already the child's.
    input wire logic      board_black_i,

    input wire logic       clear_i,
    input wire logic [9:0] clear_address_i,

    // In the cycle after leave: how the current move, a quiet one, fared.
    input wire logic learn_i,
    input wire logic good_i,
    input wire logic refutes_i,

    // The current move's, from attack on.
    output history_t    history_o,
    // The child's, in sort.
    output pair_t [2:0] hints_o,
    // Those of the side that picks.
    output classes_t    classes_o
);
  typedef struct packed {
    logic  black;
    pair_t pair;
  } index_t;

  (* no_rw_check *) logic [2*$bits(pair_t)-1:0] killers[64];
  classes_t white_q, black_q;

  // A lesson takes three cycles: the change, the new history, the cell. Its own pair has left the
  // picker by then, and no other node of that side picks before it is done.
  index_t index_q, cell_q;
  history_t old_q, change_q, learned, stored, forwarded_q;
  logic [1:0] class_q;
  logic writing_q, classing_q, forwards_q;

  assign learned   = old_q + change_q;
  assign history_o = forwards_q ? forwarded_q : stored;

  cm_ram #(.Width($bits(history_t)), .AddressBits(10)) u_history (
      .clk_i,
      .write_i(clear_i || writing_q),
      .write_address_i(clear_i ? clear_address_i : index_q),
      .write_data_i(clear_i ? '0 : learned),
      .read_i(beat_i.make),
      .read_address_i({black_i, pair_i}),
      .read_data_o(stored)
  );

  cm_ram #(.Width($bits(pair_t)), .AddressBits(10)) u_counters (
      .clk_i,
      .write_i(clear_i || learn_i && refutes_i),
      .write_address_i(clear_i ? clear_address_i : {black_i, node_i.previous}),
      .write_data_i(clear_i ? '0 : pair_i),
      .read_i(beat_i.attack),
      .read_address_i({board_black_i, entry_i == EntryStay ? 9'd0 : pair_i}),
      .read_data_o(hints_o[2])
  );

  logic [2*$bits(pair_t)-1:0] killers_q;
  assign hints_o[1:0] = killers_q;
  always_ff @(posedge clk_i) begin
    if (clear_i || learn_i && refutes_i && pair_i != first_killer_i) begin
      killers[clear_i ? clear_address_i[5:0] : ply_i] <= clear_i ? '0 : {first_killer_i, pair_i};
    end
    if (beat_i.attack) killers_q <= killers[ply_i+6'(entry_i!=EntryStay)];
  end

  // A rate of learning, times the depth up to 15. Adders do it sooner than a distant multiplier.
  function automatic logic [9:0] at_depth(logic [5:0] rate, logic [5:0] depth);
    logic [9:0] sum;
    sum = '0;
    for (int place = 0; place < 4; place++) begin
      sum += {4'd0, rate & {6{depth[place] || depth[5:4] != '0}}} << place;
    end
    return sum;
  endfunction

  always_ff @(posedge clk_i) begin : learn
    logic signed [12:0] distance;
    logic [9:0] rate;
    writing_q  <= learn_i;
    classing_q <= writing_q;
    if (learn_i) begin
      distance = (good_i ? 13'sd2047 : -13'sd2048) - 13'(node_i.attempt.history);
      rate = at_depth(
          6'(good_i ? tunable(tunables_i, TunableHistoryBonus) : tunable(tunables_i, TunableHistoryMalus)),
          node_i.depth[5:0]
      );
      change_q <= 12'((24'(distance) * 24'(signed'({1'b0, rate}))) >>> 10);
      old_q <= node_i.attempt.history;
      index_q <= {black_i, pair_i};
    end
    if (writing_q) begin
      cell_q <= index_q;
      if (16'(learned) >= tunable(tunables_i, TunableHistoryBest)) class_q <= 2'd3;
      else if (16'(learned) >= tunable(tunables_i, TunableHistoryGood)) class_q <= 2'd2;
      else class_q <= 2'(16'(learned) >= -tunable(tunables_i, TunableHistoryPoor));
    end
    // A second piece of the same pair reads the history as the first one's lesson writes it.
    if (beat_i.make) begin
      forwards_q  <= writing_q && index_q == {black_i, pair_i};
      forwarded_q <= learned;
    end
  end

  function automatic classes_t reclassed(classes_t classes, logic chosen, pair_t pair, logic [1:0] value);
    plane_t target;
    target = only(pair.to);
    for (int index = 0; index < 6; index++) begin
      if (chosen && pair.role == 3'(index + 1)) begin
        // Cell by cell, so that synthesis finds each flip-flop's enable.
        for (int square = 0; square < 64; square++) begin
          if (target[square]) {classes.high[index][square], classes.low[index][square]} = value;
        end
      end
    end
    return classes;
  endfunction

  always_ff @(posedge clk_i) begin
    // A cycle ahead of the pick, as the side takes long to reach every cell.
    classes_o <= (beat_i.sort ? board_black_i : black_i) ? black_q : white_q;
    if (clear_i) begin
      white_q <= '{high: '0, low: '1};
      black_q <= '{high: '0, low: '1};
    end else if (classing_q) begin
      white_q <= reclassed(white_q, !cell_q.black, cell_q.pair, class_q);
      black_q <= reclassed(black_q, cell_q.black, cell_q.pair, class_q);
    end
  end
endmodule

`default_nettype wire
