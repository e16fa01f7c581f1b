// The whole machine on a Nexys A7-100T or a Nexys 4 DDR.
`default_nettype none

module cm_nexys #(
    parameter int CoreMhz   = 40,
    parameter int TableBits = 14
) (
    input  wire logic       clk_100mhz_i,
    input  wire logic       reset_ni,
    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    output logic      [3:0] led_o,

    inout  wire             ps2_clk_io,
    inout  wire             ps2_data_io,
    input  wire logic       keyboard_clk_i,
    input  wire logic       keyboard_data_i,
    output logic      [3:0] vga_red_o,
    output logic      [3:0] vga_green_o,
    output logic      [3:0] vga_blue_o,
    output logic            vga_hsync_o,
    output logic            vga_vsync_o
);
  localparam int VcoMhz = 1200;
  // Rounded up, so that the core never runs faster than asked.
  localparam int CoreDivider = (VcoMhz + CoreMhz - 1) / CoreMhz;

  logic feedback, pll_pixel, pll_core, clk_pixel, clk_core, locked;

  PLLE2_BASE #(
      .CLKIN1_PERIOD (10),
      .CLKFBOUT_MULT (VcoMhz / 100),
      .CLKOUT0_DIVIDE(VcoMhz / 25),
      .CLKOUT1_DIVIDE(CoreDivider)
  ) u_pll (
      .CLKIN1  (clk_100mhz_i),
      .CLKFBIN (feedback),
      .CLKFBOUT(feedback),
      .RST     (1'b0),
      .PWRDWN  (1'b0),
      .CLKOUT0 (pll_pixel),
      .CLKOUT1 (pll_core),
      .LOCKED  (locked)
  );

  BUFG u_pixel_buffer (.I(pll_pixel), .O(clk_pixel));
  BUFG u_core_buffer (.I(pll_core), .O(clk_core));

  cm_memory_pkg::to_memory_t unused_to_memory;

  cm_vga_machine_full #(.CoreKhz(1000 * VcoMhz / CoreDivider), .TableBits(TableBits)) u_vga (
      .clk_i     (clk_pixel),
      .core_clk_i(clk_core),
      .locked_i  (locked),
      .to_memory_o(unused_to_memory), .from_memory_i('0),
      .*
  );
endmodule

`default_nettype wire
