// Assumes a manager that holds what it offers until it is taken. Each of its accesses must be exactly
// one access to the register map, and bring back that one's result.
`default_nettype none

module cm_axi_lite_proof #(
    parameter int AckErrors = 0
) (
    input wire logic        clk_i, rst_i, writing_q, reading_q, ack, err,
    input wire logic        axi_awvalid_i, axi_awready_o, axi_wvalid_i, axi_wready_o, axi_bvalid_o,
    input wire logic        axi_arvalid_i, axi_arready_o, axi_rvalid_o,
    input wire logic [5:0]  axi_awaddr_i, axi_araddr_i,
    input wire logic [3:0]  axi_wstrb_i,
    input wire logic [31:0] axi_wdata_i, axi_rdata_o,
    input wire logic [1:0]  axi_bresp_o, axi_rresp_o
);
  // The last cycle's offers that were not taken.
  logic aw_waits_q, w_waits_q, ar_waits_q;
  logic [5:0] awaddr_q, araddr_q;
  logic [35:0] w_q;

  always_ff @(posedge clk_i) begin
    {aw_waits_q, awaddr_q} <= {!rst_i && axi_awvalid_i && !axi_awready_o, axi_awaddr_i};
    {w_waits_q, w_q} <= {!rst_i && axi_wvalid_i && !axi_wready_o, axi_wstrb_i, axi_wdata_i};
    {ar_waits_q, araddr_q} <= {!rst_i && axi_arvalid_i && !axi_arready_o, axi_araddr_i};
  end

  always_comb begin
    if (!rst_i) begin
      if (aw_waits_q) assume (axi_awvalid_i && axi_awaddr_i == awaddr_q);
      if (w_waits_q) assume (axi_wvalid_i && {axi_wstrb_i, axi_wdata_i} == w_q);
      if (ar_waits_q) assume (axi_arvalid_i && axi_araddr_i == araddr_q);
    end
  end

  // What the register map saw in the last cycle, and what it says of that.
  logic map_read_q, map_written_q, wrote, read;
  logic [3:0] map_word_q;
  logic [35:0] map_data_q;
  logic [1:0] map_response;

  assign wrote = axi_awvalid_i && axi_awready_o;
  assign read = axi_arvalid_i && axi_arready_o;
  assign map_response = {u_registers.u_proof.failed_q && AckErrors == 0, 1'b0};

  always_ff @(posedge clk_i) begin
    map_read_q <= !rst_i && u_registers.u_proof.accesses && !u_registers.wb_we_i;
    map_written_q <= !rst_i && u_registers.u_proof.accesses && u_registers.wb_we_i;
    {map_word_q, map_data_q} <= {u_registers.wb_adr_i, u_registers.wb_sel_i, u_registers.wb_dat_i};

    if (!rst_i) begin
      accesses_once: assert (wrote == map_written_q && read == map_read_q);
      if (wrote) writes_as_asked: assert (map_word_q == axi_awaddr_i[5:2] && map_data_q == {axi_wstrb_i, axi_wdata_i});
      if (read) reads_as_asked: assert (map_word_q == axi_araddr_i[5:2]);
      if ($past(!rst_i && wrote)) returns_write_result: assert (axi_bresp_o == $past(map_response));
      if ($past(!rst_i && read)) returns_read_result:
        assert ({axi_rresp_o, axi_rdata_o} == $past({map_response, u_registers.u_proof.read_q}));

      // For the induction.
      assert (!(writing_q && reading_q) && u_registers.waited_q == (ack || err));
      if (writing_q) assert (aw_waits_q && w_waits_q && !axi_bvalid_o);
      if (reading_q) assert (ar_waits_q && !axi_rvalid_o);
    end
  end
endmodule

bind cm_axi_lite cm_axi_lite_proof #(.AckErrors(AckErrors)) u_proof (.*);

`default_nettype wire
