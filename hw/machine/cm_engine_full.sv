// The engine alone, for any board: the chess core with its LCD, behind the serial link.
`default_nettype none

module cm_engine_full
  import cm_link_pkg::*;
  import cm_memory_pkg::*;
#(
    // Of clk_i and core_clk_i, which need not be related.
    parameter int ClockHz = 25_000_000,
    parameter int CoreKhz = 40_000,
    parameter int TableBits = 13,
    parameter int NetworkWidth = 32,
    parameter int Searches = 1
) (
    input  wire logic       clk_i,
    input  wire logic       core_clk_i,
    // May change at any time. Hold it high until both clocks are steady.
    input  wire logic       reset_request_i,

    // On core_clk_i: the table's second level. cm_memory_pkg describes it.
    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i,

    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    // From bit 0: running, a host is connected, searching.
    output logic      [2:0] led_o
);
  logic rst, core_rst, request_valid, request_ready, response_valid, response_ready;
  logic [2:0] unused_game;
  request_t request;
  response_t response;

  cm_reset u_reset (.request_i(reset_request_i), .rst_o(rst), .core_rst_o(core_rst), .*);
  assign led_o[0] = !rst;

  cm_serial_link #(
      .ClockHz(ClockHz),
      .Games(8'b1 << GameChess),
      .CoreKhz(CoreKhz)
  ) u_link (
      .rst_i           (rst),
      .open_o          (led_o[1]),
      .game_o          (unused_game),
      .request_valid_o (request_valid),
      .request_ready_i (request_ready),
      .request_o       (request),
      .response_valid_i(response_valid),
      .response_ready_o(response_ready),
      .response_i      (response),
      .*
  );

  cm_chess_unit #(
      .ClockHz(ClockHz),
      .TableBits(TableBits),
      .NetworkWidth(NetworkWidth),
      .Searches(Searches)
  ) u_chess (
      .rst_i                  (rst),
      .core_rst_i             (core_rst),
      .client_request_valid_i (request_valid),
      .client_request_ready_o (request_ready),
      .client_request_i       (request),
      .client_response_valid_o(response_valid),
      .client_response_ready_i(response_ready),
      .client_response_o      (response),
      .searching_o            (led_o[2]),
      .*
  );
endmodule

`default_nettype wire
