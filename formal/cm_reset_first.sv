// Every register starts at any value. The first cycle is a reset, and any later one may be.
`default_nettype none

module cm_reset_first (
    input wire logic clk_i,
    input wire logic rst_i
);
  logic first_q;
  initial first_q = 1'b1;
  always @(posedge clk_i) first_q <= 1'b0;
  always_comb if (first_q) assume (rst_i);
endmodule

`default_nettype wire
