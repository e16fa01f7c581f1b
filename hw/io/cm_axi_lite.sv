// Puts any core's command port on an AXI4-Lite bus, as a subordinate of 32 bits with an interrupt.
// It is a bridge to cm_wishbone, whose registers it has, with SLVERR for ERR. It serves one access at
// a time, in three cycles. Reads and writes take turns, and neither waits for the other's response.
`default_nettype none

module cm_axi_lite
  import cm_link_pkg::*;
#(
    // As in cm_wishbone: at 1, every response is OKAY.
    parameter int AckErrors = 0
) (
    input  wire logic        clk_i,
    input  wire logic        rst_i,

    // No output of the bus depends on an input of the same cycle. Addresses count bytes, and their
    // low two bits are ignored. A write's address and data are taken together, once both are valid.
    input  wire logic        axi_awvalid_i,
    output logic             axi_awready_o,
    input  wire logic [5:0]  axi_awaddr_i,
    input  wire logic        axi_wvalid_i,
    output logic             axi_wready_o,
    input  wire logic [31:0] axi_wdata_i,
    input  wire logic [3:0]  axi_wstrb_i,
    output logic             axi_bvalid_o,
    input  wire logic        axi_bready_i,
    output logic      [1:0]  axi_bresp_o,

    // A read that fails gives zero.
    input  wire logic        axi_arvalid_i,
    output logic             axi_arready_o,
    input  wire logic [5:0]  axi_araddr_i,
    output logic             axi_rvalid_o,
    input  wire logic        axi_rready_i,
    output logic      [31:0] axi_rdata_o,
    output logic      [1:0]  axi_rresp_o,

    output logic             irq_o,

    output logic             request_valid_o,
    input  wire logic        request_ready_i,
    output request_t         request_o,
    input  wire logic        response_valid_i,
    output logic             response_ready_o,
    input  wire response_t   response_i
);
  localparam logic [1:0] Okay = 2'b00, SlaveError = 2'b10;

  logic writing_q, reading_q, busy, ack, err;
  logic [31:0] value;
  logic [3:0] unused_lanes;

  assign busy = writing_q || reading_q;
  assign unused_lanes = {axi_awaddr_i[1:0], axi_araddr_i[1:0]};
  // Ready comes last, so the manager holds the address and the data, and the bridge need not.
  assign axi_awready_o = writing_q && (ack || err);
  assign axi_wready_o = axi_awready_o;
  assign axi_arready_o = reading_q && (ack || err);

  cm_wishbone #(.AckErrors(AckErrors)) u_registers (
      .wb_cyc_i(busy),
      .wb_stb_i(busy),
      .wb_we_i (writing_q),
      .wb_adr_i(writing_q ? axi_awaddr_i[5:2] : axi_araddr_i[5:2]),
      .wb_sel_i(axi_wstrb_i),
      .wb_dat_i(axi_wdata_i),
      .wb_dat_o(value),
      .wb_ack_o(ack),
      .wb_err_o(err),
      .*
  );

  always_ff @(posedge clk_i) begin
    // A response stands for at least a cycle, which gives the other direction its turn.
    if (!busy) begin
      if (axi_awvalid_i && axi_wvalid_i && !axi_bvalid_o) writing_q <= 1'b1;
      else if (axi_arvalid_i && !axi_rvalid_o) reading_q <= 1'b1;
    end
    if (axi_bready_i) axi_bvalid_o <= 1'b0;
    if (axi_rready_i) axi_rvalid_o <= 1'b0;
    if (axi_awready_o) begin
      {writing_q, axi_bvalid_o} <= 2'b01;
      axi_bresp_o <= err ? SlaveError : Okay;
    end
    if (axi_arready_o) begin
      {reading_q, axi_rvalid_o} <= 2'b01;
      axi_rresp_o <= err ? SlaveError : Okay;
      axi_rdata_o <= err ? '0 : value;
    end
    if (rst_i) {writing_q, reading_q, axi_bvalid_o, axi_rvalid_o} <= '0;
  end

`ifdef FORMAL
  // The cycles for which an access has been offered with no earlier response in its way.
  logic [2:0] write_wait_q, read_wait_q;
  logic owes_write_q, owes_read_q;

  always_ff @(posedge clk_i) begin
    write_wait_q <= axi_awvalid_i && axi_wvalid_i && !axi_awready_o && !owes_write_q ? write_wait_q + 3'd1 : '0;
    read_wait_q <= axi_arvalid_i && !axi_arready_o && !owes_read_q ? read_wait_q + 3'd1 : '0;
    owes_write_q <= axi_awvalid_i && axi_awready_o || owes_write_q && !axi_bready_i;
    owes_read_q <= axi_arvalid_i && axi_arready_o || owes_read_q && !axi_rready_i;
    if (rst_i) {write_wait_q, read_wait_q, owes_write_q, owes_read_q} <= '0;

    if (!rst_i) begin
      takes_address_with_data: assert ((axi_awvalid_i && axi_awready_o) == (axi_wvalid_i && axi_wready_o));
      responds_once: assert (axi_bvalid_o == owes_write_q && axi_rvalid_o == owes_read_q &&
                             !(axi_awready_o && owes_write_q) && !(axi_arready_o && owes_read_q));
      starves_neither: assert (write_wait_q <= 3'd5 && read_wait_q <= 3'd5);
      if ($past(!rst_i && axi_bvalid_o && !axi_bready_i)) holds_write_response: assert ($stable(axi_bresp_o));
      if ($past(!rst_i && axi_rvalid_o && !axi_rready_i)) holds_read_response: assert ($stable({axi_rresp_o, axi_rdata_o}));
    end
  end
`endif
endmodule

`default_nettype wire
