// The chess core's ports. So far it refuses every request.
`default_nettype none

module cm_chess_core
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
#(
    // The transposition table has 2**TableBits entries of 54 bits.
    parameter int TableBits = 15
) (
    input  wire logic       clk_i,
    // Synchronous. After it the core clears its tables, and is not ready until then.
    input  wire logic       rst_i,

    // Requests, one at a time: ready stays low until the last response has been taken, and never
    // depends on valid. A request that waits ends a running search or perft.
    input  wire logic       request_valid_i,
    output logic            request_ready_o,
    input  wire request_t   request_i,

    // Responses, from a register that holds until it is taken.
    output logic            response_valid_o,
    input  wire logic       response_ready_i,
    output response_t       response_o,

    // A window on the search, which never delays it. progress_o describes the last line reported.
    // One cycle after peek_valid_i and peek_ready_o are both high, peek_move_o is that line's move
    // at peek_ply_i.
    output progress_t       progress_o,
    input  wire logic       peek_valid_i,
    output logic            peek_ready_o,
    input  wire logic [5:0] peek_ply_i,
    output move_t           peek_move_o
);
  assign request_ready_o = !response_valid_o;
  assign progress_o = '0;
  assign peek_ready_o = 1'b1;
  assign peek_move_o = '0;

  always_ff @(posedge clk_i) begin
    if (response_ready_i) response_valid_o <= 1'b0;
    if (request_valid_i && request_ready_o) begin
      response_valid_o <= 1'b1;
      response_o <= '{data: '0, arg: 16'(RefusalUnknownOpcode), last: 1'b1, kind: KindRefused, id: request_i.id};
    end
    if (rst_i) response_valid_o <= 1'b0;
  end
endmodule

`default_nettype wire
