// Stands between a client that may vanish and a core. When the client is gone, it stops the core's
// search and swallows what is left of the responses, so that the next client finds a quiet port.
`default_nettype none

module cm_port_guard
  import cm_link_pkg::*;
(
    input  wire logic     clk_i,
    input  wire logic     rst_i,

    // High for a cycle when the client is gone. clearing_o is then high until the port is quiet.
    input  wire logic     abandon_i,
    output logic          clearing_o,
    // Some request lacks its last response.
    output logic          busy_o,

    // Responses pass beside this module, which needs only their handshake.
    input  wire logic     client_request_valid_i,
    output logic          client_request_ready_o,
    input  wire request_t client_request_i,
    output logic          client_response_valid_o,
    input  wire logic     client_response_ready_i,

    output logic          core_request_valid_o,
    input  wire logic     core_request_ready_i,
    output request_t      core_request_o,
    input  wire logic     core_response_valid_i,
    output logic          core_response_ready_o,
    input  wire logic     core_response_last_i
);
  logic [2:0] open_q;
  logic stop_due_q, has_room, starts, finishes;

  assign busy_o = open_q != '0;
  assign has_room = open_q != '1;
  assign core_request_valid_o = has_room && (clearing_o ? stop_due_q && busy_o : client_request_valid_i);
  assign client_request_ready_o = has_room && core_request_ready_i && !clearing_o;
  assign client_response_valid_o = core_response_valid_i && !clearing_o;
  assign core_response_ready_o = client_response_ready_i || clearing_o;
  assign starts = core_request_valid_o && core_request_ready_i;
  assign finishes = core_response_valid_i && core_response_ready_o && core_response_last_i;

  always_comb begin
    core_request_o = client_request_i;
    if (clearing_o) core_request_o.opcode = OpStop;
  end

  always_ff @(posedge clk_i) begin
    open_q <= open_q + 3'(starts) - 3'(finishes);
    if (starts) stop_due_q <= 1'b0;
    if (!busy_o) clearing_o <= 1'b0;
    if (abandon_i) begin
      clearing_o <= 1'b1;
      stop_due_q <= 1'b1;
    end
    if (rst_i) begin
      open_q <= '0;
      clearing_o <= 1'b0;
    end
  end

`ifdef FORMAL
  // The core's open requests, and those of them that no present client made.
  logic [3:0] asked_q, asked_d, orphans_q;
  logic stopped_q, was_quiet_q;

  assign asked_d = asked_q + 4'(core_request_valid_o && core_request_ready_i) -
      4'(core_response_valid_i && core_response_ready_o && core_response_last_i);

  always_ff @(posedge clk_i) begin
    asked_q <= asked_d;
    if (abandon_i || orphans_q != '0) orphans_q <= asked_d;
    stopped_q <= !abandon_i && (stopped_q || starts);
    was_quiet_q <= rst_i || !abandon_i && asked_q == '0;
    if (rst_i) {asked_q, orphans_q} <= '0;
  end

  always_comb begin
    if (!rst_i) begin
      knows_when_busy: assert (busy_o == (asked_q != '0));
      if (orphans_q != '0) begin
        swallows_responses: assert (clearing_o && !client_response_valid_o && core_response_ready_o);
        stops_the_search_once: assert (core_request_valid_o == (has_room && !stopped_q));
      end
      if (clearing_o) sends_only_stop: assert (!client_request_ready_o && core_request_o.opcode == OpStop);
      if (was_quiet_q) ends_clearing: assert (!clearing_o);
      if (!clearing_o) is_transparent:
        assert (core_request_o == client_request_i && core_request_valid_o == (client_request_valid_i && has_room) &&
                client_request_ready_o == (core_request_ready_i && has_room) &&
                client_response_valid_o == core_response_valid_i && core_response_ready_o == client_response_ready_i);
    end
  end
`endif
endmodule

`default_nettype wire
