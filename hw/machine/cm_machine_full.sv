// The whole machine, for any board: the console and the serial link share each core.
`default_nettype none

module cm_machine_full
  import cm_link_pkg::*;
  import cm_video_pkg::video_t;
  import cm_memory_pkg::*;
#(
    parameter int CoreKhz = 40_000,
    parameter int TableBits = 13,
    parameter int NetworkWidth = 32,
    parameter bit HasGomoku = 1'b1
) (
    // The pixel clock, 25 MHz. The cores' clock need not be related to it.
    input  wire logic       clk_i,
    input  wire logic       core_clk_i,
    // May change at any time. Hold it high until both clocks are steady.
    input  wire logic       reset_request_i,
    // The reset of clk_i, for what takes the video.
    output logic            rst_o,

    // On core_clk_i: the table's second level. cm_memory_pkg describes it.
    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i,

    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    input  wire logic       ps2_clk_i,
    input  wire logic       ps2_data_i,
    output logic            ps2_clk_low_o,
    output logic            ps2_data_low_o,
    // High where there is no keyboard.
    input  wire logic       keyboard_clk_i,
    input  wire logic       keyboard_data_i,
    output video_t          video_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    // From bit 0: running, a host is connected, searching chess, the console is working.
    output logic      [3:0] led_o
);
  localparam int ClockHz = 25_000_000;
  localparam int Chess = int'(GameChess);
  localparam int Gomoku = int'(GameGomoku);

  logic core_rst;
  logic [2:0] game;
  logic at_gomoku, link_request_valid, link_response_ready;
  request_t link_request;

  // Each of these has one for each game: the link's and the console's side of its arbiter, and
  // the core's.
  logic [1:0] link_request_ready, link_response_valid;
  logic [1:0] console_request_valid, console_request_ready, console_response_valid, console_response_ready;
  request_t [1:0] console_request;
  response_t [1:0] shared_response;
  /* verilator lint_off UNUSEDSIGNAL */
  logic [1:0] request_valid, request_ready, response_valid, response_ready;
  request_t [1:0] request;
  /* verilator lint_on UNUSEDSIGNAL */
  response_t [1:0] response;

  cm_reset u_reset (.request_i(reset_request_i), .core_rst_o(core_rst), .*);
  assign led_o[0] = !rst_o;
  assign at_gomoku = HasGomoku && game == 3'(Gomoku);

  cm_serial_link #(
      .ClockHz(ClockHz),
      .Games  (8'b1 << Chess | 8'(HasGomoku) << Gomoku),
      .CoreKhz(CoreKhz)
  ) u_link (
      .rst_i           (rst_o),
      .open_o          (led_o[1]),
      .game_o          (game),
      .request_valid_o (link_request_valid),
      .request_ready_i (link_request_ready[at_gomoku]),
      .request_o       (link_request),
      .response_valid_i(link_response_valid[at_gomoku]),
      .response_ready_o(link_response_ready),
      .response_i      (shared_response[at_gomoku]),
      .*
  );

  cm_snapshot_pkg::snapshot_t unused_snapshot;
  cm_console #(.ClockHz(ClockHz), .HasGomoku(HasGomoku)) u_console (
      .rst_i                  (rst_o),
      .busy_o                 (led_o[3]),
      .snapshot_o             (unused_snapshot),
      .restore_i              (1'b0),
      .restored_i             ('0),
      .outside_time_i         (1'b0),
      .outside_tenths_i       ('0),
      .chess_request_valid_o  (console_request_valid[Chess]),
      .chess_request_ready_i  (console_request_ready[Chess]),
      .chess_request_o        (console_request[Chess]),
      .chess_response_valid_i (console_response_valid[Chess]),
      .chess_response_ready_o (console_response_ready[Chess]),
      .chess_response_i       (shared_response[Chess]),
      .gomoku_request_valid_o (console_request_valid[Gomoku]),
      .gomoku_request_ready_i (console_request_ready[Gomoku]),
      .gomoku_request_o       (console_request[Gomoku]),
      .gomoku_response_valid_i(console_response_valid[Gomoku]),
      .gomoku_response_ready_o(console_response_ready[Gomoku]),
      .gomoku_response_i      (shared_response[Gomoku]),
      .*
  );

  for (genvar i = 0; i < 2; i++) begin : g_games
    cm_port_arbiter u_arbiter (
        .clk_i,
        .rst_i                  (rst_o),
        .client_request_valid_i ({link_request_valid && at_gomoku == 1'(i), console_request_valid[i]}),
        .client_request_ready_o ({link_request_ready[i], console_request_ready[i]}),
        .client_request_i       ({link_request, console_request[i]}),
        .client_response_valid_o({link_response_valid[i], console_response_valid[i]}),
        .client_response_ready_i({link_response_ready, console_response_ready[i]}),
        .client_response_o      (shared_response[i]),
        .core_request_valid_o   (request_valid[i]),
        .core_request_ready_i   (request_ready[i]),
        .core_request_o         (request[i]),
        .core_response_valid_i  (response_valid[i]),
        .core_response_ready_o  (response_ready[i]),
        .core_response_i        (response[i])
    );
  end

  cm_chess_unit #(
      .ClockHz(ClockHz),
      .TableBits(TableBits),
      .NetworkWidth(NetworkWidth)
  ) u_chess (
      .rst_i                  (rst_o),
      .core_rst_i             (core_rst),
      .client_request_valid_i (request_valid[Chess]),
      .client_request_ready_o (request_ready[Chess]),
      .client_request_i       (request[Chess]),
      .client_response_valid_o(response_valid[Chess]),
      .client_response_ready_i(response_ready[Chess]),
      .client_response_o      (response[Chess]),
      .searching_o            (led_o[2]),
      .*
  );

  if (HasGomoku) begin : g_gomoku
    cm_gomoku_unit u_gomoku (
        .rst_i                  (rst_o),
        .core_rst_i             (core_rst),
        .client_request_valid_i (request_valid[Gomoku]),
        .client_request_ready_o (request_ready[Gomoku]),
        .client_request_i       (request[Gomoku]),
        .client_response_valid_o(response_valid[Gomoku]),
        .client_response_ready_i(response_ready[Gomoku]),
        .client_response_o      (response[Gomoku]),
        .*
    );
  end else begin : g_no_gomoku
    assign request_ready[Gomoku] = 1'b0;
    assign response_valid[Gomoku] = 1'b0;
    assign response[Gomoku] = '0;
  end
endmodule

`default_nettype wire
