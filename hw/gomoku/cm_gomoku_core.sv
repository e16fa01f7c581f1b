// The Gomoku core's ports. So far it refuses every request.
`default_nettype none

module cm_gomoku_core
  import cm_link_pkg::*;
#(
    // The cells along one side of the board: 15 or 20.
    parameter int Size = 15,
    // The transposition table has 2**TableBits entries.
    parameter int TableBits = 13
) (
    input  wire logic     clk_i,
    // Synchronous. After it the core clears its tables, and is not ready until then.
    input  wire logic     rst_i,

    // Requests, one at a time: ready stays low until the last response has been taken, and never
    // depends on valid. A request that waits ends a running search.
    input  wire logic     request_valid_i,
    output logic          request_ready_o,
    input  wire request_t request_i,

    // Responses, from a register that holds until it is taken.
    output logic          response_valid_o,
    input  wire logic     response_ready_i,
    output response_t     response_o
);
  assign request_ready_o = !response_valid_o;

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
