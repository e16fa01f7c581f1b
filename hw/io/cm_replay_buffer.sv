// Numbers the responses, and keeps each until the host has it, so that it can be sent again.
// When 2**WindowBits are waiting, the core waits too: nothing is ever dropped.
`default_nettype none

module cm_replay_buffer
  import cm_link_pkg::*;
  import cm_frame_pkg::*;
(
    input  wire logic      clk_i,
    input  wire logic      rst_i,

    input  wire logic      in_valid_i,
    output logic           in_ready_o,
    input  wire response_t in_i,
    // The number that the next response will get.
    output count_t         written_o,

    // The host has all before expected_i. With rewind_i, sending starts again from there.
    input  wire logic      acknowledge_i,
    input  wire logic      rewind_i,
    input  wire count_t    expected_i,

    output logic           out_valid_o,
    input  wire logic      out_ready_i,
    output response_t      out_o,
    output count_t         number_o
);
  (* no_rw_check *) logic [$bits(response_t)-1:0] responses[2**WindowBits];
  count_t oldest_q;
  // Distances from the oldest response kept.
  count_t kept, sent, acknowledged;
  logic writes, fetched_q;

  assign kept = written_o - oldest_q;
  assign sent = number_o - oldest_q;
  assign acknowledged = expected_i - oldest_q;
  assign in_ready_o = !kept[WindowBits];
  assign writes = in_valid_i && in_ready_o;
  assign out_valid_o = fetched_q && !acknowledge_i;

  always_ff @(posedge clk_i) begin
    if (writes) responses[written_o[WindowBits-1:0]] <= in_i;
    out_o <= responses[number_o[WindowBits-1:0]];
  end

  always_ff @(posedge clk_i) begin
    if (writes) written_o <= written_o + 1'b1;
    fetched_q <= 1'b0;
    if (acknowledge_i) begin
      if (acknowledged <= kept) begin
        oldest_q <= expected_i;
        if (rewind_i || acknowledged > sent) number_o <= expected_i;
      end
    end else if (out_valid_o && out_ready_i) begin
      number_o <= number_o + 1'b1;
    end else begin
      fetched_q <= number_o != written_o;
    end
    if (rst_i) begin
      written_o <= '0;
      oldest_q  <= '0;
      number_o  <= '0;
      fetched_q <= 1'b0;
    end
  end
endmodule

`default_nettype wire
