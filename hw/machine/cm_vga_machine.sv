// The whole machine on VGA with its table on the chip. cm_machine_full describes the parameters and clocks.
`default_nettype none

module cm_vga_machine #(
    parameter int CoreKhz = 40_000,
    parameter int TableBits = 14,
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

    inout  wire             ps2_clk_io,
    inout  wire             ps2_data_io,
    output logic      [3:0] vga_red_o,
    output logic      [3:0] vga_green_o,
    output logic      [3:0] vga_blue_o,
    output logic            vga_hsync_o,
    output logic            vga_vsync_o
);
  cm_memory_pkg::to_memory_t unused_to_memory;

  cm_vga_machine_full #(
      .CoreKhz(CoreKhz), .TableBits(TableBits), .NetworkWidth(NetworkWidth), .HasGomoku(HasGomoku)
  ) u_vga (
      .keyboard_clk_i(1'b1), .keyboard_data_i(1'b1),
      .to_memory_o(unused_to_memory), .from_memory_i('0), .*
  );
endmodule

`default_nettype wire
