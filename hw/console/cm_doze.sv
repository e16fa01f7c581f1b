// A clock for logic that changes only within a fixed time of some event.
//
// In hardware it is a wire. Verilator copies most registers on every edge, whether they change or
// not, so there the edges that can change nothing are left out.
// Defining CM_STAY_AWAKE gives Verilator the wire too, and a test holds the two forms together.
`default_nettype none

/* verilator lint_off UNUSEDSIGNAL */
/* verilator lint_off UNUSEDPARAM */
module cm_doze #(
    // The logic is still again within 2**LingerBits - 1 cycles of the last event.
    parameter int LingerBits = 11
) (
    input  wire logic clk_i,
    // High in every cycle in which an input may set the logic going.
    input  wire logic event_i,
    output logic      clk_o
);
  /* verilator lint_on UNUSEDPARAM */
  /* verilator lint_on UNUSEDSIGNAL */
`ifndef VERILATOR
  assign clk_o = clk_i;
`elsif CM_STAY_AWAKE
  assign clk_o = clk_i;
`else
  logic [LingerBits-1:0] linger_q;
  logic awake;

  always_ff @(posedge clk_i) linger_q <= event_i ? '1 : linger_q - LingerBits'(linger_q != '0);
  always_latch if (!clk_i) awake = event_i || linger_q != '0;
  assign clk_o = clk_i && awake;
`endif
endmodule

`default_nettype wire
