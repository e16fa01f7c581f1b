// The network: two perspectives of slices, and an adder tree for each. Up to a width of 64, a neuron
// of width takes a block RAM and two multipliers. The pooled width takes 104 and 64 in all.
`default_nettype none

module cm_network
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
#(
    parameter int NetworkWidth = 32,
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire weight_write_t write_i,

    // From the row feeder; during a write, removed_i is its row.
    input wire neuron_feed_t feed_i,
    input wire row_t         removed_i,
    input wire row_t         added_i,

    // Three cycles in a row; the neurons are read in the second.
    input wire logic       choose_i,
    input wire logic [3:0] slot_i,
    input wire logic       multiply_i,
    input wire logic       add_i,

    // White's and Black's part of the score, in 64ths of a centipawn.
    output logic signed [21:0] sums_o[2]
);
  localparam int Pools = pools_of(NetworkWidth);
  localparam int ProductBits = Pools < NetworkWidth ? 17 : 15;

  if (NetworkWidth < 8 || NetworkWidth > PooledWidth || NetworkWidth != 2 ** $clog2(NetworkWidth)) begin : g_bad_width
    $error("NetworkWidth must be 8, 16, 32, 64 or 128");
  end

  for (genvar side = 0; side < 2; side++) begin : g_sides
    logic [7:0][16:0] products[Pools/8];

    for (genvar column = 0; column < Pools / 8; column++) begin : g_slices
      cm_network_slice #(.Column(column), .Black(side == 1), .NetworkWidth(NetworkWidth), .Searches(Searches)) u_slice (
          .*, .products_o(products[column])
      );
    end

    // Each level is a bit wider than the last, which also keeps its adders apart on their carry chains.
    function automatic logic signed [21:0] within_bits(logic signed [21:0] value, int bits);
      return (value << (22 - bits)) >>> (22 - bits);
    endfunction

    always_ff @(posedge clk_i) begin : add
      logic signed [21:0] terms[Pools];
      if (add_i) begin
        for (int pool = 0; pool < Pools; pool++) terms[pool] = within_bits(22'(products[pool/8][pool%8]), ProductBits);
        for (int level = 1; level <= $clog2(Pools); level++) begin
          for (int pair = 0; pair < Pools >> level; pair++) begin
            terms[pair] = within_bits(terms[2*pair] + terms[2*pair+1], ProductBits + level);
          end
        end
        sums_o[side] <= terms[0];
      end
    end
  end
endmodule

`default_nettype wire
