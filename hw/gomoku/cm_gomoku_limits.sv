// The limit registers, and the counts of nodes and cycles that a search is held to.
`default_nettype none

module cm_gomoku_limits
  import cm_gomoku_link_pkg::*;
(
    input  wire logic        clk_i,
    input  wire logic        rst_i,

    // A register by the low bits of its address. Cycles cannot be written.
    input  wire logic        write_i,
    input  wire logic [1:0]  address_i,
    input  wire logic [47:0] value_i,
    output logic [47:0]      value_o,

    // start_i zeroes the counts. stop_o knows of a node two cycles after node_i.
    input  wire logic        start_i,
    input  wire logic        running_i,
    input  wire logic        node_i,
    output logic [47:0]      nodes_o,
    output logic             stop_o,
    output logic             soft_stop_o
);
  logic [47:0] node_limit_q, soft_limit_q, cycle_limit_q, cycles_q;
  logic node_limited_q, soft_limited_q, cycle_limited_q, out_of_cycles_q;

  assign soft_stop_o = soft_limited_q && nodes_o >= soft_limit_q;

  always_comb begin
    unique case (16'(address_i))
      RegisterNodeLimit: value_o = node_limit_q;
      RegisterSoftNodeLimit: value_o = soft_limit_q;
      RegisterCycleLimit: value_o = cycle_limit_q;
      default: value_o = cycles_q;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (write_i) begin
      automatic logic [48:0] limit = {value_i != 0, value_i};
      if (16'(address_i) == RegisterNodeLimit) {node_limited_q, node_limit_q} <= limit;
      if (16'(address_i) == RegisterSoftNodeLimit) {soft_limited_q, soft_limit_q} <= limit;
      if (16'(address_i) == RegisterCycleLimit) {cycle_limited_q, cycle_limit_q} <= limit;
    end
    stop_o <= node_limited_q && nodes_o >= node_limit_q || out_of_cycles_q;
    if (node_i) nodes_o <= nodes_o + 1;
    if (running_i) begin
      cycles_q <= cycles_q + 1;
      if (cycle_limited_q && cycles_q == cycle_limit_q) out_of_cycles_q <= 1'b1;
    end
    if (start_i || rst_i) {nodes_o, cycles_q, out_of_cycles_q} <= '0;
    if (rst_i) begin
      {node_limit_q, soft_limit_q, cycle_limit_q} <= '0;
      {node_limited_q, soft_limited_q, cycle_limited_q} <= '0;
    end
  end
endmodule

`default_nettype wire
