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
  logic owner_q;
  // The owner's requests that still lack their last response. A crossing holds several.
  logic [2:0] open_q, open_d;
  logic has_room, starts, finishes;

  assign has_room = open_q != '1;
  assign core_request_valid_o = client_request_valid_i[owner_q] && has_room;
  assign core_request_o = client_request_i[owner_q];
  assign client_request_ready_o = {1'b0, core_request_ready_i && has_room} << owner_q;

  assign client_response_valid_o = {1'b0, core_response_valid_i} << owner_q;
  assign client_response_o = core_response_i;
  assign core_response_ready_o = client_response_ready_i[owner_q];

  assign starts = core_request_valid_o && core_request_ready_i;
  assign finishes = core_response_valid_i && core_response_ready_o && core_response_i.last;
  assign open_d = open_q + 3'(starts) - 3'(finishes);

  always_ff @(posedge clk_i) begin
    open_q <= open_d;
    if (open_d == '0 && (finishes || !core_request_valid_o) && client_request_valid_i[!owner_q]) begin
      owner_q <= !owner_q;
    end
    if (rst_i) begin
      owner_q <= 1'b0;
      open_q  <= '0;
    end
  end
endmodule

`default_nettype wire
