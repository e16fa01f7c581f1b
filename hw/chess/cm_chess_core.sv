// The chess core with its whole table on the chip. cm_chess_core_full describes the parameters and ports.
`default_nettype none

module cm_chess_core
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_arbiter_pkg::*;
  import cm_search_pkg::*;
  import cm_walk_pkg::*;
#(
    parameter int TableBits = 15,
    parameter int NetworkWidth = 32
) (
    input wire logic clk_i,
    input wire logic rst_i,

    input  wire logic     request_valid_i,
    output logic          request_ready_o,
    input  wire request_t request_i,

    output logic      response_valid_o,
    input  wire logic response_ready_i,
    output response_t response_o,

    output progress_t       progress_o,
    input  wire logic       peek_valid_i,
    output logic            peek_ready_o,
    input  wire logic [5:0] peek_ply_i,
    output move_t           peek_move_o
);
  cm_memory_pkg::to_memory_t unused_to_memory;

  cm_chess_core_full #(.TableBits(TableBits), .NetworkWidth(NetworkWidth), .ScoreForWhite(1'b0)) u_core (
      .to_memory_o(unused_to_memory), .from_memory_i('0), .*
  );
endmodule

`default_nettype wire
