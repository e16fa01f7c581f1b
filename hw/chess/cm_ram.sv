// A block RAM with one write port and one read port. The read data hold until the next read.
// Reading a word in the cycle that writes it gives either value.
`default_nettype none

module cm_ram #(
    parameter int Width = 1,
    parameter int AddressBits = 1
) (
    input wire logic clk_i,

    input wire logic                   write_i,
    input wire logic [AddressBits-1:0] write_address_i,
    input wire logic [Width-1:0]       write_data_i,

    input  wire logic                   read_i,
    input  wire logic [AddressBits-1:0] read_address_i,
    output logic      [Width-1:0]       read_data_o
);
  (* no_rw_check, ram_style = "block" *) logic [Width-1:0] words[2**AddressBits];

  always_ff @(posedge clk_i) begin
    if (write_i) words[write_address_i] <= write_data_i;
    if (read_i) read_data_o <= words[read_address_i];
  end
endmodule

`default_nettype wire
