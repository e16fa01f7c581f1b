// Correction history: how far the evaluation has lately been from what searches found, in positions
// with the same pawns, the same white officers and the same black ones. Kings count as officers.
// It takes five multipliers and up to ten block RAMs, and no cycles.
`default_nettype none

module cm_correction
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
#(
    parameter int TableBits = 13
) (
    input wire logic clk_i,

    input wire beat_t     beat_i,
    input wire entry_e    entry_i,
    input wire tunables_t tunables_i,
    input wire ply_t      ply_i,
    input wire logic      searching_i,

    input wire logic        clear_i,
    input wire logic [17:0] clear_address_i,

    // Read in attack.
    input wire group_keys_t early_keys_i,
    input wire logic        black_i,

    // In the last cycle of finish: the node was searched in full.
    input wire logic  learn_i,
    input wire node_t node_i,

    // In pick: centipawns to add for the side to move, and zero outside a search.
    output score_t correction_o
);
  localparam int IndexBits = TableBits < GroupKeyBits + 1 ? TableBits : GroupKeyBits + 1;
  // A lesson moves an entry at most this many 2048ths of the way.
  localparam logic [8:0] FastestRate = '1;

  typedef logic signed [11:0] entry_t;
  typedef logic [Groups-1:0][IndexBits-1:0] indices_t;

  // The child's from sort on, and the node's own as it ends.
  indices_t early, child_q, indices_q, parent;

  cm_frame_stack #(.Width($bits(indices_t))) u_frames (
      .clk_i, .beat_i, .entry_i, .ply_i, .frame_i(indices_q), .parent_o(parent)
  );

  always_ff @(posedge clk_i) begin
    if (beat_i.attack) child_q <= early;
    if (beat_i.sort) indices_q <= child_q;
    if (beat_i.leave) indices_q <= parent;
  end

  // A lesson takes four cycles: the error, the rate, the new entries, the write.
  logic [2:0] steps_q;
  indices_t lesson_indices_q[3];
  logic [8:0] error_q, rate_q;
  logic [5:0] depth_q;
  logic lower_q;

  always_ff @(posedge clk_i) begin : lesson
    score_t error, size;
    logic [14:0] rate;
    steps_q <= steps_q << 1;
    if (learn_i) begin
      error = node_i.best - node_i.evaluation;
      size  = error < 0 ? -error : error;
      // A bound teaches only if the evaluation lies on its wrong side. The root may have barred moves.
      steps_q[0] <= (error < 0 ? node_i.best < node_i.beta : node_i.raised_alpha) &&
          !node_i.in_check && !node_i.best_is_noisy && ply_i != '0;
      error_q <= size > 16'(FastestRate) ? FastestRate : size[8:0];
      {lower_q, depth_q} <= {error < 0, node_i.depth[5:0]};
      lesson_indices_q[0] <= indices_q;
    end
    if (steps_q[0]) begin
      rate = 15'(error_q) * 15'(depth_q);
      rate_q <= rate > 15'(FastestRate) ? FastestRate : rate[8:0];
      lesson_indices_q[1] <= lesson_indices_q[0];
    end
    if (steps_q[1]) lesson_indices_q[2] <= lesson_indices_q[1];
  end

  entry_t entries[Groups];

  for (genvar group = 0; group < Groups; group++) begin : g_groups
    entry_t old_q, learned_q;
    logic signed [12:0] distance_q;

    assign early[group] = {black_i, early_keys_i[group][IndexBits-2:0]};

    cm_ram #(.Width($bits(entry_t)), .AddressBits(IndexBits)) u_entries (
        .clk_i,
        .write_i(clear_i || steps_q[2]),
        .write_address_i(clear_i ? clear_address_i[IndexBits-1:0] : lesson_indices_q[2][group]),
        .write_data_i(clear_i ? '0 : learned_q),
        .read_i(beat_i.attack || beat_i.finish),
        .read_address_i(beat_i.attack ? early[group] : indices_q[group]),
        .read_data_o(entries[group])
    );

    always_ff @(posedge clk_i) begin
      if (steps_q[0]) begin
        old_q <= entries[group];
        distance_q <= (lower_q ? -13'sd2048 : 13'sd2047) - 13'(entries[group]);
      end
      if (steps_q[1]) learned_q <= old_q + 12'((23'(distance_q) * 23'(signed'({1'b0, rate_q}))) >>> 11);
    end
  end

  logic signed [13:0] sum_q;
  always_ff @(posedge clk_i) begin
    if (beat_i.sort) sum_q <= searching_i ? 14'(entries[0]) + 14'(entries[1]) + 14'(entries[2]) : '0;
  end
  assign correction_o = 16'((27'(sum_q) * 27'(tunable(tunables_i, TunableCorrectionLimit))) >>> 11);

  // No read overtakes a lesson. Only the parent's lesson follows sooner, and that is the other side's.
  always_ff @(posedge clk_i) begin
    if (searching_i && steps_q != '0) begin
      assert (!beat_i.attack);
      assert (!learn_i || !steps_q[0] && indices_q[0][IndexBits-1] != lesson_indices_q[1][0][IndexBits-1]);
    end
  end
endmodule

`default_nettype wire
