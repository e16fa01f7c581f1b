// Assumes that cm_port_arbiter's core responds only to a request that it has taken.
`default_nettype none

module cm_port_arbiter_proof (
    input wire logic            clk_i, rst_i, core_response_valid_i, owner_q,
    input wire logic [2:0]      open_q,
    input wire logic [1:0][3:0] asked_q
);
  cm_reset_first u_reset (.*);

  always_comb begin
    if (core_response_valid_i) assume (asked_q != '0);
    // For the induction.
    if (!rst_i) assert (asked_q[owner_q] == 4'(open_q) && asked_q[!owner_q] == '0);
  end
endmodule

bind cm_port_arbiter cm_port_arbiter_proof u_proof (.*);

`default_nettype wire
