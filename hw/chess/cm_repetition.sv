// Finds earlier occurrences of a position, in the game and in the search. A bit for each hashed key
// says whether it may lie on the path here; only then are the keys compared, one a cycle.
`default_nettype none

module cm_repetition
  import cm_chess_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    input wire beat_t      beat_i,
    input wire entry_e     entry_i,
    input wire height_t    height_i,
    input wire logic [6:0] halfmove_clock_i,
    // The position's key in sort, and the node's from pick to leave.
    input wire key_t       key_i,
    input wire key_t       node_key_i,
    // The next leave takes back a move of the game, whose bit stays. A stale bit costs only time.
    input wire logic       recall_i,

    input wire logic        clear_i,
    input wire logic [12:0] clear_address_i,

    // After pick: once busy_o is low, whether the position stood once before, and twice.
    output logic       busy_o,
    output logic [1:0] earlier_o
);
  logic marked, recalled_q, reading_q, comparing_q;
  // Each ply's bit as it was before that ply set it.
  logic [63:0] was_marked_q;
  logic [7:0] distance_q, reach_q;
  key_t old_key;

  assign busy_o = reading_q || comparing_q;

  cm_ram #(.Width(1), .AddressBits(13)) u_marks (
      .clk_i,
      .write_i(clear_i || beat_i.pick || beat_i.leave && !recalled_q),
      .write_address_i(clear_i ? clear_address_i : node_key_i[12:0]),
      .write_data_i(beat_i.pick || beat_i.leave && was_marked_q[0]),
      .read_i(beat_i.sort),
      .read_address_i(key_i[12:0]),
      .read_data_o(marked)
  );

  cm_ram #(.Width($bits(key_t)), .AddressBits($bits(height_t))) u_keys (
      .clk_i,
      .write_i(beat_i.pick),
      .write_address_i(height_i),
      .write_data_i(node_key_i),
      .read_i(reading_q),
      .read_address_i(height_i - 11'(distance_q)),
      .read_data_o(old_key)
  );

  always_ff @(posedge clk_i) begin : scan
    logic [7:0] reach;
    comparing_q <= reading_q;
    if (comparing_q && old_key == node_key_i) earlier_o <= {earlier_o[0], 1'b1};
    if (reading_q) begin
      distance_q <= distance_q + 8'd2;
      reading_q  <= distance_q + 8'd2 <= reach_q;
    end
    if (beat_i.pick) begin
      reach = height_i < 11'(halfmove_clock_i) ? height_i[7:0] : 8'(halfmove_clock_i);
      reach_q <= reach;
      distance_q <= 8'd4;
      reading_q <= marked && reach >= 8'd4;
      comparing_q <= 1'b0;
      earlier_o <= '0;
      if (entry_i != EntryStay) was_marked_q <= {was_marked_q[62:0], marked};
    end
    if (beat_i.leave) was_marked_q <= was_marked_q >> 1;
    if (beat_i.leave || recall_i) recalled_q <= recall_i;
    if (rst_i) {recalled_q, reading_q, comparing_q} <= '0;
  end
endmodule

`default_nettype wire
