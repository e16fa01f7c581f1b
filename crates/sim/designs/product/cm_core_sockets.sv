// The cores' ports with nothing behind them. A board's bench joins them, cycle by cycle, to the
// cores' own Verilated designs, so that each core is compiled once and not once for every board.
`default_nettype none

module cm_chess_core_full
  import cm_memory_pkg::*;
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
#(
    parameter int TableBits = 0,
    parameter int NetworkWidth = 0,
    parameter int Searches = 0
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire logic       request_valid_i,
    output logic            request_ready_o,
    input  wire request_t   request_i,
    output logic            response_valid_o,
    input  wire logic       response_ready_i,
    output response_t       response_o,
    output progress_t       progress_o,
    input  wire logic       peek_valid_i,
    output logic            peek_ready_o,
    input  wire logic [5:0] peek_ply_i,
    output move_t           peek_move_o,
    output to_memory_t      to_memory_o,
    input  wire from_memory_t from_memory_i
);
endmodule

module cm_gomoku_core
  import cm_link_pkg::*;
(
    input  wire logic     clk_i,
    input  wire logic     rst_i,
    input  wire logic     request_valid_i,
    output logic          request_ready_o,
    input  wire request_t request_i,
    output logic          response_valid_o,
    input  wire logic     response_ready_i,
    output response_t     response_o
);
endmodule

`default_nettype wire
