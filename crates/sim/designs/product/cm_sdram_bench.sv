// The SDRAM's controller and its pins' registers, with the data lines' two directions apart.
`default_nettype none

module cm_sdram_bench
  import cm_memory_pkg::*;
  import cm_sdram_pkg::*;
#(
    parameter int ClockKhz = 45_000
) (
    input  wire logic        clk_i,
    output logic [31:0]      khz_o,
    input  wire logic        locked_i,
    input  wire logic        reset_request_i,
    output logic             starting_o,
    input  wire to_memory_t  to_memory_i,
    output from_memory_t     from_memory_o,

    output to_sdram_t        pins_o,
    input  wire logic [15:0] chip_data_i
);
  to_sdram_t to_pins;
  from_sdram_t from_pins;
  logic [2:0] sdram_command_o;
  logic [1:0] sdram_bank_o, sdram_mask_o;
  logic [12:0] sdram_address_o;
  logic drives;
  wire [15:0] sdram_data_io;

  cm_sdram #(.ClockKhz(ClockKhz)) u_sdram (.pins_o(to_pins), .pins_i(from_pins), .*);
  cm_sdram_pins u_pins (.pins_i(to_pins), .pins_o(from_pins), .sdram_clk_o(), .*);

  assign khz_o = ClockKhz;
  assign drives = u_pins.pins_q.drives;
  assign sdram_data_io = drives ? 'z : chip_data_i;
  assign pins_o = {sdram_command_o, sdram_bank_o, sdram_address_o, |sdram_mask_o, drives, sdram_data_io};
endmodule

`default_nettype wire
