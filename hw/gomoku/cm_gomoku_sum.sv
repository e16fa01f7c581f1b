// Adds signed terms in a tree of Terms - 1 carry chains, $clog2(Terms) deep.
`default_nettype none

module cm_gomoku_sum #(
    parameter int Terms = 2,
    parameter int Bits = 8
) (
    input  wire logic signed [Bits-1:0]          terms_i[Terms],
    output logic signed [Bits+$clog2(Terms)-1:0] sum_o
);
  localparam int SumBits = Bits + $clog2(Terms);

  // A heap: node n adds nodes 2n and 2n + 1, and the terms are the last.
  for (genvar node = 2 * Terms - 1; node > 0; node--) begin : g_node
    localparam int Levels = $clog2((Terms + node - 1) / node);
    // Kept, or Yosys would make the tree of full adders, in twice the LUTs.
    (* keep *) logic signed [Bits+Levels-1:0] sum;
    if (node >= Terms) begin : g_term
      assign sum = terms_i[node-Terms];
    end else begin : g_adder
      assign sum = (Bits + Levels)'(g_node[2*node].sum) + (Bits + Levels)'(g_node[2*node+1].sum);
    end
  end

  assign sum_o = SumBits'(g_node[1].sum);
endmodule

`default_nettype wire
