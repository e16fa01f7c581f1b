// Makes the resets of two clocks from power-up and from a request at any time, such as a button.
// They are high together for long enough to clear the crossings between the clocks.
`default_nettype none

module cm_reset (
    input  wire logic request_i,
    input  wire logic clk_i,
    output logic      rst_o,
    input  wire logic core_clk_i,
    output logic      core_rst_o
);
  logic requested, core_running;
  // Counts up from configuration, which is the only reset that it has.
  logic [5:0] calm_q;
  initial calm_q = '0;

  cm_synchronizer u_request (.clk_i, .async_i(request_i), .sync_o(requested));
  cm_synchronizer u_core (.clk_i(core_clk_i), .async_i(calm_q[5]), .sync_o(core_running));

  always @(posedge clk_i) begin
    if (requested) calm_q <= '0;
    else if (!calm_q[5]) calm_q <= calm_q + 1'b1;
  end

  assign rst_o = !calm_q[5];
  assign core_rst_o = !core_running;
endmodule

`default_nettype wire
