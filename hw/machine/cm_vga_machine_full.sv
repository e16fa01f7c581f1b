// The whole machine at the pins of a board with a VGA socket of four bits a colour.
// cm_machine_full describes the parameters and the clocks.
`default_nettype none

module cm_vga_machine_full
  import cm_memory_pkg::*;
#(
    parameter int CoreKhz = 40_000,
    parameter int TableBits = 13,
    parameter int NetworkWidth = 32,
    parameter bit HasGomoku = 1'b1
) (
    input  wire logic       clk_i,
    input  wire logic       core_clk_i,
    input  wire logic       locked_i,
    input  wire logic       reset_ni,
    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    output logic      [3:0] led_o,

    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i,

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
  logic ps2_clk_low, ps2_data_low, unused_rst, unused_visible;
  cm_video_pkg::video_t video;

  cm_machine_full #(
      .CoreKhz(CoreKhz),
      .TableBits(TableBits),
      .NetworkWidth(NetworkWidth),
      .HasGomoku(HasGomoku)
  ) u_machine (
      .reset_request_i(!reset_ni || !locked_i),
      .rst_o          (unused_rst),
      .ps2_clk_i      (ps2_clk_io),
      .ps2_data_i     (ps2_data_io),
      .ps2_clk_low_o  (ps2_clk_low),
      .ps2_data_low_o (ps2_data_low),
      .video_o        (video),
      .*
  );

  assign ps2_clk_io = ps2_clk_low ? 1'b0 : 1'bz;
  assign ps2_data_io = ps2_data_low ? 1'b0 : 1'bz;
  assign {vga_red_o, vga_green_o, vga_blue_o} = video.colour;
  assign vga_hsync_o = video.hsync;
  assign vga_vsync_o = video.vsync;
  assign unused_visible = video.visible;
endmodule

`default_nettype wire
