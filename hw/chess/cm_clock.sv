// Counts the nodes and cycles of all searches together, and stops them at a limit. The counts pass
// through every value, so a test for equality does, and a limit of zero is never met.
`default_nettype none

module cm_clock
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,

    input wire limits_t limits_i,
    input wire logic    start_i,
    input wire logic    running_i,
    // A node is entered, in pick.
    input wire logic    node_i,
    input wire ply_t    ply_i,

    output logic [47:0] nodes_o,
    output logic [47:0] cycles_o,
    output ply_t        deepest_o,
    // From the cycle after the next.
    output logic        soft_limit_o,

    // A limit or a request stops the searches only as a node is entered. They also stop with end_i.
    input  wire logic may_stop_i,
    input  wire logic stop_i,
    input  wire logic end_i,
    // From the second cycle after node_i, or the first after end_i, until the next start.
    output logic      stopping_o
);
  logic reached_q, counted_q, ticked_q, hard_limit;

  assign hard_limit = reached_q || counted_q && nodes_o == limits_i.node_limit;

  always_ff @(posedge clk_i) begin
    counted_q <= node_i;
    ticked_q  <= running_i;
    if (running_i) cycles_o <= cycles_o + 48'd1;
    if (node_i) begin
      nodes_o <= nodes_o + 48'd1;
      if (ply_i > deepest_o) deepest_o <= ply_i;
    end
    reached_q <= hard_limit || ticked_q && cycles_o == limits_i.cycle_limit;
    if (counted_q && nodes_o == limits_i.soft_node_limit) soft_limit_o <= 1'b1;
    if (counted_q && may_stop_i && (hard_limit || stop_i) || end_i) stopping_o <= 1'b1;
    if (start_i) {nodes_o, cycles_o, deepest_o, reached_q, ticked_q, soft_limit_o, stopping_o} <= '0;
    else assert (!(node_i && stopping_o));
  end
endmodule

`default_nettype wire
