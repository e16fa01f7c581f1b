// Assumes that an answer is a last response, and that a search replies and is busy only as told:
// it is busy from its start until its last reply, and replies at no other time.
`default_nettype none

module cm_commands_proof
  import cm_link_pkg::*;
(
    input wire logic      clk_i, rst_i, busy_i, search_reply_valid_i, searching_q,
    input wire response_t answer_i
);
  cm_reset_first u_reset (.*);

  always_comb begin
    assume (answer_i.last);
    if (searching_q) assume (busy_i);
    else assume (!search_reply_valid_i);
  end
endmodule

bind cm_commands cm_commands_proof u_proof (.*);

`default_nettype wire
