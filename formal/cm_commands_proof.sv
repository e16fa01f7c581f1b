// Assumes that an answer is a last response, and that a search is busy from its start until its last
// reply, and replies at no other time.
`default_nettype none

module cm_commands_proof (
    input wire logic clk_i, rst_i, busy_i, search_reply_valid_i, searching_q
);
  cm_reset_first u_reset (.*);

  always_comb begin
    assume (cm_commands.answer_i.last);
    assume (searching_q ? busy_i : !search_reply_valid_i);
  end
endmodule

bind cm_commands cm_commands_proof u_proof (.*);

`default_nettype wire
