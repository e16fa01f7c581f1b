// The whole machine with its table on the chip. cm_machine_full describes the parameters and ports.
`default_nettype none

module cm_machine
  import cm_video_pkg::video_t;
#(
    parameter int CoreKhz = 40_000,
    parameter int TableBits = 14,
    parameter int NetworkWidth = 32,
    parameter bit HasGomoku = 1'b1
) (
    input  wire logic       clk_i,
    input  wire logic       core_clk_i,
    input  wire logic       reset_request_i,
    output logic            rst_o,

    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    input  wire logic       ps2_clk_i,
    input  wire logic       ps2_data_i,
    output logic            ps2_clk_low_o,
    output logic            ps2_data_low_o,
    output video_t          video_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    output logic      [3:0] led_o
);
  cm_memory_pkg::to_memory_t unused_to_memory;

  cm_machine_full #(
      .CoreKhz(CoreKhz), .TableBits(TableBits), .NetworkWidth(NetworkWidth), .HasGomoku(HasGomoku)
  ) u_machine (
      .keyboard_clk_i(1'b1), .keyboard_data_i(1'b1),
      .to_memory_o(unused_to_memory), .from_memory_i('0), .*
  );
endmodule

`default_nettype wire
