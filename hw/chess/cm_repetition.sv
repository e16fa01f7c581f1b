// Finds earlier occurrences of a position, in the game and on its search's line. A mark for each hashed
// key says whether it may lie there; only then does the ring stand still while the keys are compared.
`default_nettype none

module cm_repetition
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,
    input wire logic rst_i,

    input wire beats_t  beat_i,
    input wire logic    searching_i,
    input wire height_t base_i,

    // The child's, in sort and pick; the clock only in pick.
    input wire lap_t       sort_i,
    input wire key_t       key_i,
    input wire logic [6:0] halfmove_clock_i,
    // In pick: its mark as it was, which its frame keeps.
    output logic           was_marked_o,
    output logic           hold_o,
    // In decide: whether it stood once before, and twice. A search looks only for the first.
    output logic [1:0]     earlier_o,

    // A search's child becomes the current node, in leave; or its node ends, in finish.
    input wire lap_t leave_i,
    input wire logic descends_i,
    input wire logic finishes_i,
    input wire key_t node_key_i,
    input wire logic node_was_marked_i,

    // The position in key_i joins the game. Its mark stays if it is taken back, which costs only time.
    input wire logic        commit_i,
    input wire logic        clear_i,
    input wire logic [13:0] clear_address_i
);
  localparam int PathBits = 12 + $clog2(Searches);

  logic in_game, reading_q, comparing_q, matches_key;
  logic [7:0] distance_q, reach_q;
  search_t search_q;
  ply_t ply_q;
  height_t height, height_q;
  key_t key_q, old_key;
  logic [11:0] leave_key_q;

  assign height = base_i + 11'(sort_i.target);
  assign hold_o = reading_q;
  assign matches_key = comparing_q && old_key == key_q;

  cm_ram #(.Width(1), .AddressBits(13)) u_game_marks (
      .clk_i,
      .write_i(clear_i || commit_i || beat_i.pick && sort_i.target == '0 && !searching_i),
      .write_address_i(clear_i ? clear_address_i[12:0] : key_i[12:0]),
      .write_data_i(!clear_i),
      .read_i(beat_i.sort),
      .read_address_i(key_i[12:0]),
      .read_data_o(in_game)
  );

  cm_ram #(.Width(1), .AddressBits(PathBits)) u_path_marks (
      .clk_i,
      .write_i(clear_i || descends_i || finishes_i),
      .write_address_i(PathBits'(clear_i ? clear_address_i : {leave_i.search, finishes_i ? node_key_i[11:0] : leave_key_q})),
      .write_data_i(descends_i || finishes_i && node_was_marked_i),
      .read_i(beat_i.sort),
      .read_address_i(PathBits'({sort_i.search, key_i[11:0]})),
      .read_data_o(was_marked_o)
  );

  cm_ram #(.Width($bits(key_t)), .AddressBits($bits(height_t))) u_keys (
      .clk_i,
      .write_i(beat_i.pick),
      .write_address_i(log_row(sort_i.search, height)),
      .write_data_i(key_i),
      .read_i(reading_q),
      .read_address_i(log_row(distance_q < 8'(ply_q) ? search_q : Main, height_q - 11'(distance_q))),
      .read_data_o(old_key)
  );

  always_ff @(posedge clk_i) begin : scan
    logic [7:0] reach;
    comparing_q <= reading_q;
    if (reading_q) begin
      distance_q <= distance_q + 8'd2;
      reading_q  <= distance_q + 8'd2 <= reach_q;
    end
    if (matches_key) begin
      earlier_o <= {earlier_o[0], 1'b1};
      if (searching_i) {reading_q, comparing_q} <= '0;
    end
    if (beat_i.pick) begin
      reach = height < 11'(halfmove_clock_i) ? height[7:0] : 8'(halfmove_clock_i);
      {reach_q, distance_q, earlier_o} <= {reach, 8'd4, 2'd0};
      {search_q, ply_q, height_q, key_q} <= {sort_i.search, sort_i.target, height, key_i};
      // The walker leaves no marks, and a child that has waited for the memory has been looked for.
      reading_q <= reach >= 8'd4 &&
          (searching_i ? (in_game || was_marked_o) && !(sort_i.todo inside {TaskStay, TaskFetch}) : sort_i.todo == TaskStay);
    end
    if (beat_i.decide) leave_key_q <= key_q[11:0];
    if (rst_i) {reading_q, comparing_q} <= '0;
    else assert (!(beat_i.decide && comparing_q) && !(descends_i && finishes_i));
  end
endmodule

`default_nettype wire
