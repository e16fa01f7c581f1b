// Joins a client to a core's command port in another clock. Both resets must be high together.
// It holds one request, so the client's ready means only that the request is on its way.
`default_nettype none

module cm_port_crossing
  import cm_link_pkg::*;
(
    input  wire logic      client_clk_i,
    input  wire logic      client_rst_i,
    input  wire logic      client_request_valid_i,
    output logic           client_request_ready_o,
    input  wire request_t  client_request_i,
    output logic           client_response_valid_o,
    input  wire logic      client_response_ready_i,
    output response_t      client_response_o,

    input  wire logic      core_clk_i,
    input  wire logic      core_rst_i,
    output logic           core_request_valid_o,
    input  wire logic      core_request_ready_i,
    output request_t       core_request_o,
    input  wire logic      core_response_valid_i,
    output logic           core_response_ready_o,
    input  wire response_t core_response_i
);
  cm_crossing #(.Width($bits(request_t))) u_requests (
      .in_clk_i   (client_clk_i),
      .in_rst_i   (client_rst_i),
      .in_valid_i (client_request_valid_i),
      .in_ready_o (client_request_ready_o),
      .in_i       (client_request_i),
      .out_clk_i  (core_clk_i),
      .out_rst_i  (core_rst_i),
      .out_valid_o(core_request_valid_o),
      .out_ready_i(core_request_ready_i),
      .out_o      (core_request_o)
  );

  cm_crossing #(.Width($bits(response_t))) u_responses (
      .in_clk_i   (core_clk_i),
      .in_rst_i   (core_rst_i),
      .in_valid_i (core_response_valid_i),
      .in_ready_o (core_response_ready_o),
      .in_i       (core_response_i),
      .out_clk_i  (client_clk_i),
      .out_rst_i  (client_rst_i),
      .out_valid_o(client_response_valid_o),
      .out_ready_i(client_response_ready_i),
      .out_o      (client_response_o)
  );
endmodule

`default_nettype wire
