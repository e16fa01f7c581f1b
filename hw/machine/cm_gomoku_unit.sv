// The Gomoku core on a clock of its own. The command port belongs to clk_i.
`default_nettype none

module cm_gomoku_unit
  import cm_link_pkg::*;
(
    input  wire logic     clk_i,
    input  wire logic     rst_i,
    input  wire logic     core_clk_i,
    input  wire logic     core_rst_i,

    input  wire logic     client_request_valid_i,
    output logic          client_request_ready_o,
    input  wire request_t client_request_i,
    output logic          client_response_valid_o,
    input  wire logic     client_response_ready_i,
    output response_t     client_response_o
);
  logic request_valid, request_ready, response_valid, response_ready;
  request_t request;
  response_t response;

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

  cm_gomoku_core u_core (
      .clk_i           (core_clk_i),
      .rst_i           (core_rst_i),
      .request_valid_i (request_valid),
      .request_ready_o (request_ready),
      .request_i       (request),
      .response_valid_o(response_valid),
      .response_ready_i(response_ready),
      .response_o      (response)
  );
endmodule

`default_nettype wire
