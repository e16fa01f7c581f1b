// Correction history: how far the evaluation has been off for each pawn structure.
`default_nettype none

module cm_corrections
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,

    input wire beat_t     beat_i,
    input wire tunables_t tunables_i,

    input wire logic       clear_i,
    input wire logic [9:0] clear_address_i,

    // Read in sort; the correction, in centipawns, follows in pick.
    input  wire logic [8:0]   pawn_key_i,
    input  wire logic         black_i,
    output logic signed [7:0] correction_o,

    // A finished node. Its lesson lands two cycles later, before the same side reads again.
    input wire logic  learn_i,
    input wire node_t node_i
);
  // In sixteenths of a centipawn.
  logic signed [11:0] stored, old_q, corrected;
  logic signed [12:0] change_q, sum;
  logic signed [8:0] error_q;
  logic [8:0] rate_q;
  logic [9:0] address;
  logic [1:0][9:0] address_q;
  logic [1:0] learning_q;

  assign address = {black_i, beat_i.finish ? node_i.pawn_key : pawn_key_i};
  assign correction_o = stored[11:4];
  assign sum = 13'(old_q) + change_q;
  assign corrected = sum[12] == sum[11] ? sum[11:0] : {sum[12], {11{!sum[12]}}};

  cm_ram #(.Width(12), .AddressBits(10)) u_corrections (
      .clk_i,
      .write_i(clear_i || learning_q[1]),
      .write_address_i(clear_i ? clear_address_i : address_q[1]),
      .write_data_i(clear_i ? '0 : corrected),
      .read_i(beat_i.sort || beat_i.finish),
      .read_address_i(address),
      .read_data_o(stored)
  );

  always_ff @(posedge clk_i) begin : learn
    score_t error;
    learning_q <= {learning_q[0], 1'b0};
    address_q  <= {address_q[0], address};
    if (learn_i) begin
      error = node_i.best - node_i.evaluation;
      // Only a score that proves the evaluation wrong teaches anything.
      learning_q[0] <= !node_i.in_check && !node_i.best_is_noisy &&
          (error > 16'sd0 ? node_i.raised_alpha : node_i.best < node_i.beta);
      error_q <= error[15:8] == {8{error[15]}} ? error[8:0] : {error[15], {8{!error[15]}}};
      rate_q <= 9'(at_depth(6'(tunable(tunables_i, TunableCorrectionRate)), node_i.depth[5:0]));
    end
    if (learning_q[0]) begin
      old_q <= stored;
      change_q <= 13'((19'(error_q) * 19'(signed'({1'b0, rate_q})) + 19'sd32) >>> 6);
    end
  end
endmodule

`default_nettype wire
