// What each search learns about quiet moves: history, killers and counter moves. The searches share
// none of it, which is what makes them go different ways. A history is a counter in RAM; its class,
// two bits, lives in its cell, where the arbiter reads it as a priority.
`default_nettype none

module cm_ordering
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire logic      running_i,
    input wire beats_t    beat_i,
    input wire tunables_t tunables_i,

    input wire logic        clear_i,
    input wire logic [11:0] clear_address_i,

    // In leave and in finish.
    input wire lesson_t lesson_i,

    // The move and its player, in make and attack; and in attack its history.
    input wire lap_t    make_i,
    input wire logic    black_i,
    input wire pair_t   pair_i,
    output history_t    history_o,
    // The child's, in sort.
    output pair_t [2:0] hints_o,

    // In the cycle after views_i: a side's classes, for the search in attack or in sort.
    input wire logic    views_i,
    input wire search_t view_search_i,
    input wire logic    view_black_i,
    output classes_t    classes_o
);
  localparam int SearchBits = $clog2(Searches);

  typedef logic [9+SearchBits:0] index_t;

  function automatic index_t index_of(search_t search, logic black, pair_t pair);
    return index_t'({search, black, pair});
  endfunction

  // A lesson takes three cycles: the change, the new history, the cell. Its own pair has left the
  // picker by then, and no other node of that side picks before it is done.
  lesson_t lesson_q, writing_q;
  history_t change_q, learned, stored, forwarded_q;
  index_t made, taught, written;
  logic learns, writes, forwards_q, overtakes_q;

  assign learns = running_i && lesson_q.valid;
  assign writes = running_i && writing_q.valid;
  assign made = index_of(make_i.search, black_i, pair_i);
  assign taught = index_of(lesson_q.place.search, lesson_q.black, lesson_q.pair);
  assign written = index_of(writing_q.place.search, writing_q.black, writing_q.pair);
  assign learned = writing_q.history + change_q;
  assign history_o = overtakes_q ? learned : forwards_q ? forwarded_q : stored;

  cm_ram #(.Width($bits(history_t)), .AddressBits($bits(index_t))) u_history (
      .clk_i,
      .write_i(clear_i || writes),
      .write_address_i(clear_i ? index_t'(clear_address_i) : written),
      .write_data_i(clear_i ? '0 : learned),
      .read_i(beat_i.make),
      .read_address_i(made),
      .read_data_o(stored)
  );

  cm_ram #(.Width($bits(pair_t)), .AddressBits($bits(index_t))) u_counters (
      .clk_i,
      .write_i(clear_i || writes && writing_q.refutes),
      .write_address_i(
          clear_i ? index_t'(clear_address_i) : index_of(writing_q.place.search, writing_q.black, writing_q.previous)
      ),
      .write_data_i(clear_i ? '0 : writing_q.pair),
      .read_i(beat_i.attack),
      .read_address_i(index_of(make_i.search, black_i != (make_i.todo != TaskStay), pair_i)),
      .read_data_o(hints_o[2])
  );

  (* no_rw_check *) logic [2*$bits(pair_t)-1:0] killers[2**place_bits(Searches)];
  logic [2*$bits(pair_t)-1:0] killers_q;
  assign hints_o[1:0] = killers_q;

  always_ff @(posedge clk_i) begin
    if (clear_i || learns && lesson_q.refutes && lesson_q.pair != lesson_q.first_killer) begin
      killers[place_bits(Searches)'(clear_i ? clear_address_i[7:0] : lesson_q.place)] <=
          clear_i ? '0 : {lesson_q.first_killer, lesson_q.pair};
    end
    if (beat_i.attack) killers_q <= killers[place_bits(Searches)'({make_i.search, make_i.target})];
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

  function automatic logic [1:0] class_of(history_t history);
    if (16'(history) >= tunable(tunables_i, TunableHistoryBest)) return 2'd3;
    if (16'(history) >= tunable(tunables_i, TunableHistoryGood)) return 2'd2;
    return 2'(16'(history) >= -tunable(tunables_i, TunableHistoryPoor));
  endfunction

  always_ff @(posedge clk_i) begin : learn
    logic signed [12:0] distance;
    logic [9:0] rate;
    if (running_i) {lesson_q, writing_q} <= {lesson_i, lesson_q};
    if (learns) begin
      distance = (lesson_q.good ? 13'sd2047 : -13'sd2048) - 13'(lesson_q.history);
      rate = at_depth(
          6'(lesson_q.good ? tunable(tunables_i, TunableHistoryBonus) : tunable(tunables_i, TunableHistoryMalus)),
          lesson_q.depth[5:0]
      );
      change_q <= 12'((24'(distance) * 24'(signed'({1'b0, rate}))) >>> 10);
    end
    // A second piece of the same pair reads the history before the first one's lesson has written it.
    if (beat_i.make) begin
      forwards_q  <= writing_q.valid && written == made;
      overtakes_q <= lesson_q.valid && taught == made;
      forwarded_q <= learned;
    end
  end

  cm_classes #(.Searches(Searches)) u_classes (
      .clk_i, .clear_i, .views_i, .view_search_i, .view_black_i, .classes_o, .running_i,
      .clear_address_i(clear_address_i[8:0]),
      .changes_i(learns),
      .search_i(lesson_q.place.search),
      .black_i(lesson_q.black),
      .pair_i(lesson_q.pair),
      .class_i(class_of(learned))
  );
endmodule

`default_nettype wire
