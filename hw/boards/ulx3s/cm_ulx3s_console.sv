// The whole machine on a ULX3S with the LFE5U-85F: DVI on the GPDI socket, a PS/2 mouse on US2.
`default_nettype none

module cm_ulx3s_console
  import cm_ulx3s_pkg::*;
#(
    parameter int CoreMhz   = 40,
    parameter int TableBits = 12
) (
    input  wire logic       clk_25mhz_i,
    input  wire logic       reset_ni,

    output logic            sdram_clk_o,
    output logic            sdram_cke_o,
    output logic            sdram_cs_no,
    // RAS#, CAS# and WE#, from the top bit.
    output logic      [2:0] sdram_command_o,
    output logic      [1:0] sdram_bank_o,
    output logic     [12:0] sdram_address_o,
    output logic      [1:0] sdram_mask_o,
    inout  wire      [15:0] sdram_data_io,

    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    output logic      [7:0] led_o,
    // Only pulled up: the ESP32's GPIO0 is one or the other, by the board's revision.
    input  wire logic [1:0] unused_esp32_i,

    inout  wire             ps2_clk_io,
    inout  wire             ps2_data_io,
    input  wire logic       keyboard_clk_i,
    input  wire logic       keyboard_data_i,
    output logic      [1:0] ps2_pull_up_o,
    // Blue, green, red, clock. The pin file makes each a pair.
    output logic      [3:0] gpdi_o
);
  localparam int Multiple = best_multiple(CoreMhz);

  logic clk_core, clk_pixel, clk_pixel_x5, unused_feedback, core_locked, video_locked, rst;
  logic ps2_clk_low, ps2_data_low;
  cm_video_pkg::video_t video;
  logic [3:0][1:0] tmds;

  cm_ecp5_pll #(.PrimaryDivider(Multiple), .SecondaryDivider(divider(Multiple, CoreMhz))) u_core_pll (
      .clk_i      (clk_25mhz_i),
      .primary_o  (unused_feedback),
      .secondary_o(clk_core),
      .locked_o   (core_locked)
  );

  cm_ecp5_pll #(.Multiplier(5), .PrimaryDivider(5), .SecondaryDivider(25)) u_video_pll (
      .clk_i      (clk_25mhz_i),
      .primary_o  (clk_pixel_x5),
      .secondary_o(clk_pixel),
      .locked_o   (video_locked)
  );

  cm_memory_pkg::to_memory_t to_memory;
  cm_memory_pkg::from_memory_t from_memory;
  logic memory_starting;

  cm_ulx3s_sdram #(.ClockKhz(core_khz(CoreMhz))) u_memory (
      .clk_i          (clk_core),
      .locked_i       (core_locked),
      .reset_request_i(!reset_ni),
      .starting_o     (memory_starting),
      .to_memory_i    (to_memory),
      .from_memory_o  (from_memory),
      .*
  );

  cm_machine_full #(.CoreKhz(core_khz(CoreMhz)), .TableBits(TableBits)) u_machine (
      .clk_i          (clk_pixel),
      .core_clk_i     (clk_core),
      .reset_request_i(memory_starting || !core_locked || !video_locked),
      .to_memory_o    (to_memory),
      .from_memory_i  (from_memory),
      .rst_o          (rst),
      .ps2_clk_i      (ps2_clk_io),
      .ps2_data_i     (ps2_data_io),
      .ps2_clk_low_o  (ps2_clk_low),
      .ps2_data_low_o (ps2_data_low),
      .video_o        (video),
      .led_o          (led_o[3:0]),
      .*
  );
  assign led_o[7:4] = '0;
  assign ps2_clk_io = ps2_clk_low ? 1'b0 : 1'bz;
  assign ps2_data_io = ps2_data_low ? 1'b0 : 1'bz;
  assign ps2_pull_up_o = '1;

  cm_dvi u_dvi (.clk_i(clk_pixel), .clk_x5_i(clk_pixel_x5), .rst_i(rst), .video_i(video), .tmds_o(tmds));

  for (genvar i = 0; i < 4; i++) begin : g_lanes
    ODDRX1F u_output (.SCLK(clk_pixel_x5), .RST(1'b0), .D0(tmds[i][0]), .D1(tmds[i][1]), .Q(gpdi_o[i]));
  end
endmodule

`default_nettype wire
