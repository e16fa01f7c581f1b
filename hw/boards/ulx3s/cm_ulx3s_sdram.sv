// The ULX3S's SDRAM as a plain memory. Every register at a pin is in the pin's own I/O cell, so the
// timing budget in docs/sdram.md holds for any placement. cm_sdram and cm_sdram_pins describe the ports.
`default_nettype none

module cm_ulx3s_sdram
  import cm_memory_pkg::*;
  import cm_sdram_pkg::*;
#(
    parameter int ClockKhz = 45_000
) (
    input  wire logic       clk_i,
    input  wire logic       locked_i,
    input  wire logic       reset_request_i,
    output logic            starting_o,
    input  wire to_memory_t to_memory_i,
    output from_memory_t    from_memory_o,

    output logic            sdram_clk_o,
    output logic            sdram_cke_o,
    output logic            sdram_cs_no,
    output logic [2:0]      sdram_command_o,
    output logic [1:0]      sdram_bank_o,
    output logic [12:0]     sdram_address_o,
    output logic [1:0]      sdram_mask_o,
    inout  wire  [15:0]     sdram_data_io
);
  to_sdram_t to_pins;
  from_sdram_t from_pins;

  cm_sdram #(.ClockKhz(ClockKhz)) u_sdram (.pins_o(to_pins), .pins_i(from_pins), .*);

  assign {sdram_cke_o, sdram_cs_no} = 2'b10;
  ODDRX1F u_clock (.SCLK(clk_i), .RST(1'b0), .D0(1'b0), .D1(1'b1), .Q(sdram_clk_o));

  // These registers start high, which is no command, masked data and no drive.
  logic [19:0] controls_d, controls_q;
  assign controls_d = {to_pins.command, to_pins.bank, to_pins.address, {2{to_pins.mask}}};
  assign {sdram_command_o, sdram_bank_o, sdram_address_o, sdram_mask_o} = controls_q;
  for (genvar i = 0; i < $bits(controls_q); i++) begin : g_controls
    OFS1P3BX u_out (.SCLK(clk_i), .SP(1'b1), .PD(1'b0), .D(controls_d[i]), .Q(controls_q[i]));
  end

  for (genvar i = 0; i < 16; i++) begin : g_data
    logic data_q, floats_q, level;
    OFS1P3BX u_out (.SCLK(clk_i), .SP(1'b1), .PD(1'b0), .D(to_pins.data[i]), .Q(data_q));
    OFS1P3BX u_float (.SCLK(clk_i), .SP(1'b1), .PD(1'b0), .D(!to_pins.drives), .Q(floats_q));
    BB u_pad (.B(sdram_data_io[i]), .I(data_q), .T(floats_q), .O(level));
    IDDRX1F u_in (.SCLK(clk_i), .RST(1'b0), .D(level), .Q0(from_pins.rising[i]), .Q1(from_pins.falling[i]));
  end
endmodule

`default_nettype wire
