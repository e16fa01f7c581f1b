// The evaluation: piece-square values, the network on top, and the chase of a bare king.
// It runs beside the move generator and is ready in the same beat.
`default_nettype none

module cm_evaluator
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
#(
    parameter int NetworkWidth = 32
) (
    input wire logic clk_i,

    input wire beat_t beat_i,
    // Off, the network rests. It must be on again in the position where it went off.
    input wire logic  follow_i,
    // Off, no score is worked out.
    input wire logic  score_i,

    input wire weight_write_t write_i,

    // From the row feeder.
    input wire logic clear_i,
    input wire logic read_i,
    input wire row_t removed_i,
    input wire row_t added_i,
    input wire logic apply_i,

    // Read in attack.
    input wire pieces_t    pieces_i,
    input wire logic [7:0] phase_i,
    input wire logic       black_i,
    // Read in pick.
    input wire tunables_t  tunables_i,

    // From probe on, at the end of a long path.
    output score_t evaluation_o
);
  localparam int Slices = 2 * NetworkWidth / 8;
  // No evaluation is farther from zero, so none is taken for a mate.
  localparam int Limit = 8191;

  if (NetworkWidth != 8 && NetworkWidth != 16 && NetworkWidth != 32 && NetworkWidth != 64) begin : g_bad_width
    $error("NetworkWidth must be 8, 16, 32 or 64");
  end

  logic [4:0] phase;
  row_t removed;
  assign phase   = phase_i > 8'd24 ? 5'd24 : phase_i[4:0];
  assign removed = write_i.features || write_i.piece_square ? write_i.row : removed_i;

  logic signed [17:0] tapered, sums[Slices];
  logic signed [9:0] chase;

  cm_chase u_chase (.*, .score_o(chase));

  cm_piece_square #(.NetworkWidth(NetworkWidth)) u_piece_square (
      .*, .removed_i(removed), .phase_i(phase), .multiply_i(beat_i.sort), .score_o(tapered)
  );

  for (genvar slice = 0; slice < Slices; slice++) begin : g_slices
    cm_network_slice #(
        .Column(slice % (Slices / 2)), .Black(slice >= Slices / 2), .NetworkWidth(NetworkWidth)
    ) u_slice (
        .clk_i,
        .write_i,
        .clear_i,
        .read_i(read_i && follow_i),
        .removed_i(removed),
        .added_i,
        .apply_i(apply_i && follow_i),
        .choose_i(beat_i.attack && score_i),
        .slot_i({phase[4:2], black_i}),
        .multiply_i(beat_i.sort && score_i),
        .add_i(beat_i.pick && score_i),
        .sum_o(sums[slice])
    );
  end

  // Everything but the network.
  logic signed [17:0] rest_q;
  always_ff @(posedge clk_i) begin
    if (beat_i.pick) rest_q <= tapered + 18'(chase) + 18'(tunable(tunables_i, TunableTempo));
  end

  logic signed [23:0] sixty_fourths;
  logic signed [17:0] total;
  always_comb begin
    sixty_fourths = {rest_q, 6'd0};
    for (int slice = 0; slice < Slices; slice++) sixty_fourths += 24'(sums[slice]);
    total = sixty_fourths[23:6];
    // Outside 14 bits, or the one value that has no negative there.
    if (total[17:13] != {5{total[17]}} || total[13:0] == 14'h2000) begin
      evaluation_o = total[17] ? 16'(-Limit) : 16'(Limit);
    end else begin
      evaluation_o = total[15:0];
    end
  end
endmodule

`default_nettype wire
