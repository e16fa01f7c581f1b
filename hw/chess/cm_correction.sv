// Correction history: how far the evaluation has lately been from what searches found, in positions
// with the same pawns, the same white officers and the same black ones. Kings count as officers.
// It takes five multipliers and up to nine block RAMs, and no cycles.
`default_nettype none

module cm_correction
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
#(
    parameter int TableBits = 13
) (
    input wire logic clk_i,

    input wire logic      running_i,
    input wire beats_t    turn_i,
    input wire beats_t    beat_i,
    input wire tunables_t tunables_i,
    input wire logic      searching_i,

    input wire logic        clear_i,
    input wire logic [17:0] clear_address_i,

    // The child's, in attack. In pick: centipawns to add for its side, and zero outside a search.
    input wire keys_t early_keys_i,
    output score_t    correction_o,

    // The current node's, in leave and finish. With learn_i, in finish, it was searched in full. Its
    // lesson counts for all searches from its own search's next lap on.
    input wire keys_t node_keys_i,
    input wire logic  learn_i,
    input wire node_t node_i,
    input wire ply_t  ply_i
);
  localparam int IndexBits = TableBits < GroupKeyBits + 1 ? TableBits : GroupKeyBits + 1;
  // A lesson moves an entry at most this many 2048ths of the way.
  localparam logic [8:0] FastestRate = '1;

  typedef logic signed [11:0] entry_t;
  typedef logic [IndexBits-1:0] index_t;

  // After finish a lesson takes three cycles: the rate, the new entries, the write.
  logic [2:0] steps_q, steps;
  logic [8:0] error_q, rate_q;
  logic [5:0] depth_q;
  logic lower_q;

  assign steps = running_i ? steps_q : '0;

  always_ff @(posedge clk_i) begin : lesson
    score_t error, size;
    logic [14:0] rate;
    if (running_i) steps_q <= steps_q << 1;
    if (learn_i) begin
      error = node_i.best - node_i.evaluation;
      size  = error < 0 ? -error : error;
      // A bound teaches only if the evaluation lies on its wrong side. The root may have barred moves.
      steps_q[0] <= (error < 0 ? node_i.best < node_i.beta : node_i.raised_alpha) &&
          !node_i.in_check && !node_i.best_is_noisy && ply_i != '0;
      error_q <= size > 16'(FastestRate) ? FastestRate : size[8:0];
      {lower_q, depth_q} <= {error < 0, node_i.depth[5:0]};
    end
    if (steps[0]) begin
      rate = 15'(error_q) * 15'(depth_q);
      rate_q <= rate > 15'(FastestRate) ? FastestRate : rate[8:0];
    end
  end

  entry_t entries[Groups];

  for (genvar group = 0; group < Groups; group++) begin : g_groups
    index_t early, ending, lesson_q, writing_q;
    entry_t stored, read_q, old_q, learned_q;
    logic signed [12:0] distance_q;
    // The entry that was read is one that a lesson has not yet written. For a lesson of its own,
    // the one just ahead of it.
    logic overtakes_q, follows_q;

    assign early = {early_keys_i.black, early_keys_i.groups[group][IndexBits-2:0]};
    assign ending = {node_keys_i.black, node_keys_i.groups[group][IndexBits-2:0]};
    assign entries[group] = overtakes_q ? learned_q : stored;

    cm_ram #(.Width($bits(entry_t)), .AddressBits(IndexBits)) u_entries (
        .clk_i,
        .write_i(clear_i || steps[2]),
        .write_address_i(clear_i ? clear_address_i[IndexBits-1:0] : writing_q),
        .write_data_i(clear_i ? '0 : learned_q),
        .read_i(beat_i.attack || turn_i.leave),
        .read_address_i(turn_i.leave ? ending : early),
        .read_data_o(stored)
    );

    always_ff @(posedge clk_i) begin : follow
      entry_t old;
      if (beat_i.attack) overtakes_q <= steps_q[1] && lesson_q == early;
      if (turn_i.leave) overtakes_q <= steps_q[2] && writing_q == ending;
      if (learn_i) {lesson_q, read_q, follows_q} <= {ending, entries[group], steps_q[1] && lesson_q == ending};
      if (steps[0]) begin
        old = follows_q ? learned_q : read_q;
        old_q <= old;
        distance_q <= (lower_q ? -13'sd2048 : 13'sd2047) - 13'(old);
      end
      if (steps[1]) begin
        learned_q <= old_q + 12'((23'(distance_q) * 23'(signed'({1'b0, rate_q}))) >>> 11);
        writing_q <= lesson_q;
      end
    end
  end

  logic signed [13:0] sum_q;
  always_ff @(posedge clk_i) begin
    if (beat_i.sort) sum_q <= searching_i ? 14'(entries[0]) + 14'(entries[1]) + 14'(entries[2]) : '0;
  end
  assign correction_o = 16'((27'(sum_q) * 27'(tunable(tunables_i, TunableCorrectionLimit))) >>> 11);

  // Lessons are two cycles apart or more.
  always_ff @(posedge clk_i) if (learn_i) assert (turn_i.finish && !steps_q[0] && !steps_q[2]);
endmodule

`default_nettype wire
