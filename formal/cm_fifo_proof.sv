// Assumes nothing of cm_fifo's neighbours. For the induction, it says where the followed word lies.
`default_nettype none

module cm_fifo_proof #(
    parameter int AddressBits = 1
) (
    input wire logic                 clk_i,
    input wire logic                 rst_i,
    input wire logic                 out_valid_o,
    input wire logic [AddressBits:0] write_q, read_q, held_q, ahead_q,
    input wire logic                 entered_q, following_q
);
  cm_reset_first u_reset (.*);

  logic [AddressBits:0] stored, at_output;
  logic [AddressBits-1:0] place;
  assign at_output = $bits(stored)'(out_valid_o);
  assign stored = write_q - read_q;
  assign place = AddressBits'(read_q + ahead_q - at_output);

  always_comb begin
    if (!rst_i) begin
      assert (stored <= 2 ** AddressBits && held_q == stored + at_output && !(entered_q && stored == '0));
      if (following_q) assert (ahead_q < held_q);
      if (following_q && ahead_q >= at_output) assert (cm_fifo.words[place] == cm_fifo.followed_q);
    end
  end
endmodule

bind cm_fifo cm_fifo_proof #(.AddressBits(AddressBits)) u_proof (.*);

`default_nettype wire
