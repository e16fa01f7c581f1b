// The chess core as a Wishbone peripheral, on the bus's clock. cm_wishbone describes the ports.
`default_nettype none

module cm_chess_wishbone
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
#(
    parameter int TableBits = 15,
    parameter int NetworkWidth = 32,
    parameter int AckErrors = 0
) (
    input  wire logic        clk_i,
    input  wire logic        rst_i,
    input  wire logic        wb_cyc_i,
    input  wire logic        wb_stb_i,
    input  wire logic        wb_we_i,
    input  wire logic [3:0]  wb_adr_i,
    input  wire logic [3:0]  wb_sel_i,
    input  wire logic [31:0] wb_dat_i,
    output logic      [31:0] wb_dat_o,
    output logic             wb_ack_o,
    output logic             wb_err_o,
    output logic             irq_o
);
  logic request_valid, request_ready, response_valid, response_ready, unused_peek_ready;
  request_t request;
  response_t response;
  progress_t unused_progress;
  move_t unused_peek_move;

  cm_wishbone #(.AckErrors(AckErrors)) u_bus (
      .request_valid_o (request_valid),
      .request_ready_i (request_ready),
      .request_o       (request),
      .response_valid_i(response_valid),
      .response_ready_o(response_ready),
      .response_i      (response),
      .*
  );

  cm_chess_core #(.TableBits(TableBits), .NetworkWidth(NetworkWidth)) u_core (
      .clk_i,
      .rst_i,
      .request_valid_i (request_valid),
      .request_ready_o (request_ready),
      .request_i       (request),
      .response_valid_o(response_valid),
      .response_ready_i(response_ready),
      .response_o      (response),
      .progress_o      (unused_progress),
      .peek_valid_i    (1'b0),
      .peek_ready_o    (unused_peek_ready),
      .peek_ply_i      ('0),
      .peek_move_o     (unused_peek_move)
  );
endmodule

`default_nettype wire
