// The evaluation: piece-square values, the network on top, and the rules for endgames.
// It runs beside the picker and is ready in the same beat.
`default_nettype none

module cm_evaluator
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
#(
    parameter int NetworkWidth = 32,
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire beats_t beat_i,
    // Off, no score is worked out.
    input wire logic   score_i,

    input wire weight_write_t write_i,

    input wire feed_t        feed_i,
    input wire neuron_feed_t neurons_i,
    input wire shelving_t    shelving_i,

    // Read in attack and sort.
    input wire position_t position_i,
    // Read in pick.
    input wire tunables_t tunables_i,
    input wire score_t    correction_i,

    // In probe, at the end of a long path.
    output score_t evaluation_o
);
  // No evaluation is farther from zero, so none is taken for a mate.
  localparam int Limit = 8191;

  logic [4:0] phase;
  feed_t feed;
  assign phase = position_i.phase > 8'd24 ? 5'd24 : position_i.phase[4:0];
  always_comb begin
    feed = feed_i;
    if (write_i.features || write_i.piece_square) feed.removed = write_i.row;
  end

  logic signed [21:0] sums[2];
  logic signed [17:0] tapered;
  logic signed [6:0] chase;
  logic [1:0][2:0] draw_shifts;

  cm_piece_square #(.NetworkWidth(NetworkWidth), .Searches(Searches)) u_piece_square (
      .clk_i, .write_i, .shelving_i,
      .feed_i(feed),
      .choose_i(beat_i.attack),
      .phase_i(phase),
      .black_i(position_i.state.black),
      .multiply_i(beat_i.sort),
      .score_o(tapered)
  );

  cm_network #(.NetworkWidth(NetworkWidth), .Searches(Searches)) u_network (
      .clk_i, .write_i,
      .feed_i(neurons_i),
      .removed_i(feed.removed),
      .added_i(feed.added),
      .choose_i(beat_i.attack && score_i),
      .slot_i({phase[4:2], position_i.state.black}),
      .multiply_i(beat_i.sort && score_i),
      .add_i(beat_i.pick && score_i),
      .sums_o(sums)
  );

  cm_endgame #(.Searches(Searches)) u_endgame (
      .clk_i, .feed_i, .shelving_i, .beat_i,
      .pieces_i(position_i.pieces),
      .black_i(position_i.state.black),
      .chase_o(chase),
      .draw_shifts_o(draw_shifts)
  );

  // Everything but the network.
  logic signed [17:0] rest_q;
  logic [2:0] fade_q, early_fade_q;

  always_ff @(posedge clk_i) begin
    if (beat_i.sort) early_fade_q <= position_i.state.halfmove_clock[6:4];
    if (beat_i.pick) begin
      rest_q <= tapered + 18'(signed'({chase, 4'd0})) + 18'(tunable(tunables_i, TunableTempo)) +
          18'(correction_i);
      fade_q <= early_fade_q;
    end
  end

  logic signed [23:0] sixty_fourths;
  logic signed [17:0] total, sixteenths;
  always_comb begin
    sixty_fourths = {rest_q, 6'd0} + 24'(sums[0]) + 24'(sums[1]);
    total = sixty_fourths[23:6];
    // A sixteenth goes for every eight moves toward a draw by the fifty-move rule. Adders do it
    // sooner than a distant multiplier.
    sixteenths = {total[13:0], 4'hf};
    for (int place = 0; place < 3; place++) sixteenths -= fade_q[place] ? total << place : '0;
    // Outside 14 bits, or the one value that has no negative there. Such a score is not scaled, so
    // that this test runs beside the scaling and not after it.
    if (total[17:13] != {5{total[17]}} || total[13:0] == 14'h2000) begin
      evaluation_o = total[17] ? 16'(-Limit) : 16'(Limit);
    end else begin
      evaluation_o = 16'(signed'(sixteenths[17:4])) >>> draw_shifts[total[17]];
    end
  end
endmodule

`default_nettype wire
