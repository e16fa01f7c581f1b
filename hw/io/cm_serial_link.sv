// A command port at the far end of a serial line: UART, frames and session.
`default_nettype none

module cm_serial_link
  import cm_link_pkg::*;
  import cm_frame_pkg::*;
#(
    // A whole multiple of Baud.
    parameter int ClockHz = 25_000_000,
    // cm_session describes the rest, and the ports after the pins.
    parameter logic [7:0] Games = 8'b1,
    parameter int CoreKhz = 40_000,
    parameter int SilenceCycles = 8 * ClockHz
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,

    output logic            open_o,
    output logic      [2:0] game_o,
    output logic            request_valid_o,
    input  wire logic       request_ready_i,
    output request_t        request_o,
    input  wire logic       response_valid_i,
    output logic            response_ready_o,
    input  wire response_t  response_i
);
  if (ClockHz % Baud != 0) begin : g_uneven
    $error("ClockHz must be a whole multiple of Baud");
  end

  logic in_valid, out_valid, out_ready, rx_valid, rx_damaged, tx_valid, tx_ready;
  logic [7:0] in_byte, out_byte;
  frame_t rx_frame, tx_frame;

  cm_uart_rx #(.BitCycles(ClockHz / Baud)) u_uart_rx (
      .clk_i,
      .rst_i,
      .rx_i   (uart_rx_i),
      .valid_o(in_valid),
      .byte_o (in_byte)
  );

  cm_frame_rx u_frame_rx (
      .clk_i,
      .rst_i,
      .byte_valid_i(in_valid),
      .byte_i      (in_byte),
      .valid_o     (rx_valid),
      .damaged_o   (rx_damaged),
      .frame_o     (rx_frame)
  );

  cm_session #(.Games(Games), .CoreKhz(CoreKhz), .SilenceCycles(SilenceCycles)) u_session (
      .rx_valid_i  (rx_valid),
      .rx_damaged_i(rx_damaged),
      .rx_frame_i  (rx_frame),
      .tx_valid_o  (tx_valid),
      .tx_ready_i  (tx_ready),
      .tx_frame_o  (tx_frame),
      .*
  );

  cm_frame_tx u_frame_tx (
      .clk_i,
      .rst_i,
      .valid_i     (tx_valid),
      .ready_o     (tx_ready),
      .frame_i     (tx_frame),
      .byte_valid_o(out_valid),
      .byte_ready_i(out_ready),
      .byte_o      (out_byte)
  );

  cm_uart_tx #(.BitCycles(ClockHz / Baud)) u_uart_tx (
      .clk_i,
      .rst_i,
      .valid_i(out_valid),
      .ready_o(out_ready),
      .byte_i (out_byte),
      .tx_o   (uart_tx_o)
  );
endmodule

`default_nettype wire
