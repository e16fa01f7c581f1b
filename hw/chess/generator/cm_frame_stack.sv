// One part of the move stack. A frame is pushed in sort, and the parent's is fetched in the beats
// that can lead to leave, so that it is ready there.
`default_nettype none

module cm_frame_stack
  import cm_chess_pkg::*;
#(
    parameter int Width = 1
) (
    input wire logic clk_i,

    input wire beat_t  beat_i,
    input wire entry_e entry_i,
    // Still the parent's in sort.
    input wire ply_t   ply_i,

    input  wire logic [Width-1:0] frame_i,
    output logic      [Width-1:0] parent_o
);
  cm_ram #(.Width(Width), .AddressBits($bits(ply_t))) u_frames (
      .clk_i,
      .write_i(beat_i.sort && entry_i != EntryStay),
      .write_address_i(ply_i),
      .write_data_i(frame_i),
      .read_i(beat_i.pick || beat_i.finish || beat_i.idle),
      .read_address_i(ply_i - 6'd1),
      .read_data_o(parent_o)
  );
endmodule

`default_nettype wire
