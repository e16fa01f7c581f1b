// The chess core on a clock of its own, with its LCD. Every port but the core's clock and reset,
// the memory and searching_o, belongs to clk_i.
`default_nettype none

module cm_chess_unit
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_memory_pkg::*;
#(
    parameter int ClockHz = 25_000_000,
    parameter int TableBits = 13,
    parameter int NetworkWidth = 32,
    parameter int Searches = 1
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire logic       core_clk_i,
    input  wire logic       core_rst_i,

    input  wire logic       client_request_valid_i,
    output logic            client_request_ready_o,
    input  wire request_t   client_request_i,
    output logic            client_response_valid_o,
    input  wire logic       client_response_ready_i,
    output response_t       client_response_o,

    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i,

    output logic            searching_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o
);
  logic request_valid, request_ready, response_valid, response_ready, peek_valid, peek_ready;
  request_t request;
  response_t response;
  progress_t progress;
  logic [5:0] peek_ply;
  move_t peek_move;

  cm_port_crossing u_crossing (
      .client_clk_i         (clk_i),
      .client_rst_i         (rst_i),
      .core_request_valid_o (request_valid),
      .core_request_ready_i (request_ready),
      .core_request_o       (request),
      .core_response_valid_i(response_valid),
      .core_response_ready_o(response_ready),
      .core_response_i      (response),
      .*
  );

  cm_chess_core_full #(.TableBits(TableBits), .NetworkWidth(NetworkWidth), .Searches(Searches)) u_core (
      .clk_i           (core_clk_i),
      .rst_i           (core_rst_i),
      .request_valid_i (request_valid),
      .request_ready_o (request_ready),
      .request_i       (request),
      .response_valid_o(response_valid),
      .response_ready_i(response_ready),
      .response_o      (response),
      .progress_o      (progress),
      .peek_valid_i    (peek_valid),
      .peek_ready_o    (peek_ready),
      .peek_ply_i      (peek_ply),
      .peek_move_o     (peek_move),
      .to_memory_o,
      .from_memory_i
  );

  cm_lcd #(.ClockHz(ClockHz)) u_lcd (
      .progress_i  (progress),
      .peek_valid_o(peek_valid),
      .peek_ready_i(peek_ready),
      .peek_ply_o  (peek_ply),
      .peek_move_i (peek_move),
      .*
  );

  // A register of its own can sit by its far-away pin without pulling the search after it.
  always_ff @(posedge core_clk_i) searching_o <= progress.searching;
endmodule

`default_nettype wire
