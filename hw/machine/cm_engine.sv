// The engine with its whole table on the chip. cm_engine_full describes the parameters and ports.
`default_nettype none

module cm_engine #(
    parameter int ClockHz = 25_000_000,
    parameter int CoreKhz = 40_000,
    parameter int TableBits = 15,
    parameter int NetworkWidth = 32
) (
    input  wire logic       clk_i,
    input  wire logic       core_clk_i,
    input  wire logic       reset_request_i,

    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    output logic      [2:0] led_o
);
  cm_memory_pkg::to_memory_t unused_to_memory;

  cm_engine_full #(
      .ClockHz(ClockHz), .CoreKhz(CoreKhz), .TableBits(TableBits), .NetworkWidth(NetworkWidth)
  ) u_engine (
      .to_memory_o(unused_to_memory), .from_memory_i('0), .*
  );
endmodule

`default_nettype wire
