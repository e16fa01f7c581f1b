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

`ifdef FORMAL
  // Each client's requests that lack their last response, counted at its own port.
  logic [1:0][3:0] asked_q;
  logic [1:0] asks, ends;

  assign asks = client_request_valid_i & client_request_ready_o;
  assign ends = client_response_valid_o & client_response_ready_i & {2{client_response_o.last}};

  always_ff @(posedge clk_i) begin
    for (int client = 0; client < 2; client++) begin
      asked_q[client] <= rst_i ? '0 : asked_q[client] + 4'(asks[client]) - 4'(ends[client]);
    end
  end

  logic [1:0] waits, offered, open;
  for (genvar client = 0; client < 2; client++) begin : g_client
    assign open[client] = asked_q[client] != '0;
    assign waits[client] = client_request_valid_i[client] && !asks[client];
    assign offered[client] = core_request_valid_o && core_request_o == client_request_i[client] &&
        client_request_valid_i[client] && client_request_ready_o[client] == core_request_ready_i;
  end

  // The clients that were promised the port: the other has just finished, or does not want it.
  logic [1:0] due_q;
  always_ff @(posedge clk_i) begin
    for (int client = 0; client < 2; client++) begin
      due_q[client] <= !rst_i && waits[client] && !open[client] && !asks[1-client] &&
          (asked_q[1-client] == 4'd1 ? ends[1-client] : !open[1-client] && !client_request_valid_i[1-client]);
    end
  end

  always_comb begin
    if (!rst_i) begin
      passes_each_request: assert ($countones(asks) == int'(starts) && (asks & ~offered) == '0);
      answers_who_asked: assert (client_response_valid_o == (core_response_valid_i ? open : '0));
      if (core_response_valid_i) passes_each_response:
        assert (client_response_o == core_response_i && core_response_ready_o == |(open & client_response_ready_i));
      if (core_request_valid_o && open != '0) ends_no_other_search: assert ($onehot(open) && (open & offered) != '0);
      if (has_room) ends_its_own_search: assert ((open & client_request_valid_i & ~offered) == '0);
      takes_turns: assert ((due_q & client_request_valid_i & ~offered) == '0);
    end
  end
`endif
endmodule

`default_nettype wire
