// Shares a core's command port between two clients, which take turns when both wait.
// A client holds the port until its last response. Meanwhile its own next request reaches the core
// and ends its search, but the other client's does not. It costs one LUT for each request bit.
`default_nettype none

module cm_port_arbiter
  import cm_link_pkg::*;
(
    input  wire logic           clk_i,
    input  wire logic           rst_i,

    // The clients, by index. Both see every response; valid tells whose it is.
    input  wire logic     [1:0] client_request_valid_i,
    output logic          [1:0] client_request_ready_o,
    input  wire request_t [1:0] client_request_i,
    output logic          [1:0] client_response_valid_o,
    input  wire logic     [1:0] client_response_ready_i,
    output response_t           client_response_o,

    output logic                core_request_valid_o,
    input  wire logic           core_request_ready_i,
    output request_t            core_request_o,
    input  wire logic           core_response_valid_i,
    output logic                core_response_ready_o,
    input  wire response_t      core_response_i
);
  logic owner_q, busy_q;
  logic finishes, lets_go;

  assign core_request_valid_o = client_request_valid_i[owner_q];
  assign core_request_o = client_request_i[owner_q];
  assign client_request_ready_o = 2'(core_request_ready_i) << owner_q;

  assign client_response_valid_o = 2'(core_response_valid_i) << owner_q;
  assign client_response_o = core_response_i;
  assign core_response_ready_o = client_response_ready_i[owner_q];

  assign finishes = core_response_valid_i && core_response_ready_o && core_response_i.last;
  assign lets_go = busy_q ? finishes : !core_request_valid_o;

  always_ff @(posedge clk_i) begin
    if (finishes) busy_q <= 1'b0;
    if (core_request_valid_o && core_request_ready_i) busy_q <= 1'b1;
    if (lets_go && client_request_valid_i[!owner_q]) owner_q <= !owner_q;
    if (rst_i) begin
      owner_q <= 1'b0;
      busy_q  <= 1'b0;
    end
  end
endmodule

`default_nettype wire
