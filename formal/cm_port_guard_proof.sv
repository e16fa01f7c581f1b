// Assumes that cm_port_guard's core responds only to a request that it has taken.
`default_nettype none

module cm_port_guard_proof (
    input wire logic       clk_i, rst_i, core_response_valid_i, clearing_o, stop_due_q, stopped_q,
    input wire logic [2:0] open_q,
    input wire logic [3:0] asked_q, orphans_q
);
  cm_reset_first u_reset (.*);

  always_comb begin
    if (core_response_valid_i) assume (asked_q != '0);
    // For the induction.
    if (!rst_i) begin
      assert (asked_q == 4'(open_q) && orphans_q == (clearing_o ? asked_q : '0));
      if (clearing_o) assert (stop_due_q != stopped_q);
    end
  end
endmodule

bind cm_port_guard cm_port_guard_proof u_proof (.*);

`default_nettype wire
