// One part of the searches' stacks: a word for each ply of each search. Four stacks take no more block
// RAM than one. The read data hold until the next read.
`default_nettype none

module cm_stack
  import cm_ring_pkg::*;
#(
    parameter int Width = 1,
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire logic             write_i,
    input wire place_t           write_place_i,
    input wire logic [Width-1:0] word_i,

    input  wire logic             read_i,
    input  wire place_t           read_place_i,
    output logic      [Width-1:0] word_o
);
  localparam int Bits = place_bits(Searches);

  cm_ram #(.Width(Width), .AddressBits(Bits)) u_words (
      .clk_i, .write_i, .read_i,
      .write_address_i(write_place_i[Bits-1:0]),
      .write_data_i(word_i),
      .read_address_i(read_place_i[Bits-1:0]),
      .read_data_o(word_o)
  );

  always_ff @(posedge clk_i) if (write_i && read_i) assert (write_place_i != read_place_i);
endmodule

`default_nettype wire
