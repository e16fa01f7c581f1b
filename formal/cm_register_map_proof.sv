// The register map as docs/integrating.md gives it, which cm_wishbone must follow for any master and
// any core. An access counts as it stands in its first cycle.
`default_nettype none

module cm_register_map_proof
  import cm_link_pkg::*;
#(
    parameter int AckErrors = 0
) (
    input wire logic        clk_i, rst_i, wb_cyc_i, wb_stb_i, wb_we_i, wb_ack_o, wb_err_o, irq_o, waited_q,
    input wire logic [3:0]  wb_adr_i, wb_sel_i,
    input wire logic [31:0] wb_dat_i, wb_dat_o,
    input wire logic        request_valid_o, request_ready_i, response_valid_i, response_ready_o,
    input wire request_t    request_o,
    input wire response_t   response_i
);
  cm_reset_first u_reset (.*);

  request_t staged_q;
  logic [31:0] contents, lanes, merged, read_q;
  logic [7:0] offset;
  logic sending_q, enabled_q, sticky_q, failed_q, was_read_q;
  logic readable, writable, accesses, fails, stores;

  assign offset = {2'b00, wb_adr_i, 2'b00};
  assign accesses = wb_cyc_i && wb_stb_i && !waited_q;
  assign fails = wb_we_i ? !writable : !readable;
  assign stores = accesses && wb_we_i && writable;
  assign lanes = {{8{wb_sel_i[3]}}, {8{wb_sel_i[2]}}, {8{wb_sel_i[1]}}, {8{wb_sel_i[0]}}};
  assign merged = wb_dat_i & lanes | contents & ~lanes;

  always_comb begin
    {readable, writable, contents} = '0;
    case (offset)
      8'h00: {readable, contents} = {1'b1, 32'h434d5701};
      8'h04: {readable, writable, contents[2:0]} = {1'b1, AckErrors == 1, sticky_q, response_valid_i, sending_q};
      8'h08: {readable, writable, contents[0]} = {2'b11, enabled_q};
      8'h10: {readable, writable, contents} = {1'b1, !sending_q, staged_q.arg, staged_q.opcode, staged_q.id};
      8'h14: {readable, writable, contents} = {1'b1, !sending_q, staged_q.data[31:0]};
      8'h18: {readable, writable, contents} = {1'b1, !sending_q, staged_q.data[63:32]};
      8'h1c: writable = !sending_q;
      8'h20: {readable, contents} = {response_valid_i, response_i.arg, response_i.last, response_i.kind, response_i.id};
      8'h24: {readable, contents} = {response_valid_i, response_i.data[31:0]};
      8'h28: {readable, contents} = {response_valid_i, response_i.data[63:32]};
      8'h2c: writable = response_valid_i;
      default: ;
    endcase
  end

  always_ff @(posedge clk_i) begin
    {failed_q, was_read_q, read_q} <= {fails, !wb_we_i, fails ? 32'd0 : contents};
    if (sending_q && request_ready_i) sending_q <= 1'b0;
    if (accesses && fails) sticky_q <= AckErrors == 1;
    if (stores) begin
      case (offset)
        8'h04: if (wb_dat_i[2] && lanes[2]) sticky_q <= 1'b0;
        8'h08: enabled_q <= merged[0];
        8'h10: {staged_q.arg, staged_q.opcode, staged_q.id} <= merged;
        8'h14: staged_q.data[31:0] <= merged;
        8'h18: staged_q.data[63:32] <= merged;
        8'h1c: sending_q <= 1'b1;
        default: ;
      endcase
    end
    if (rst_i) {staged_q, sending_q, enabled_q, sticky_q} <= '0;

    if (!rst_i && $past(!rst_i && request_valid_o && !request_ready_i)) begin
      holds_its_request: assert (request_valid_o && $stable(request_o));
    end
  end

  always_comb begin
    if (!rst_i) begin
      if (wb_ack_o || wb_err_o) fails_as_mapped: assert (wb_err_o == (failed_q && AckErrors == 0));
      if (wb_ack_o && was_read_q) reads_as_mapped: assert (wb_dat_o == read_q);
      sends_what_was_written: assert (request_valid_o == sending_q && request_o == staged_q);
      takes_only_when_told: assert (response_ready_o == (stores && offset == 8'h2c));
      interrupts_as_mapped: assert (irq_o == (enabled_q && response_valid_i));

      // For the induction.
      assert (enabled_q == cm_wishbone.interrupt_enabled_q && sticky_q == (AckErrors == 1 && cm_wishbone.failed_q));
      assert (waited_q == (cm_wishbone.ack_q || cm_wishbone.err_q));
    end
  end
endmodule

bind cm_wishbone cm_register_map_proof #(.AckErrors(AckErrors)) u_proof (.*);

`default_nettype wire
