// Carries a valid/ready stream between unrelated clocks, one word at a time.
// A word takes about three cycles of each clock and costs Width flip-flops and almost no logic.
// Both resets must be high together for three cycles of the slower clock.
`default_nettype none

module cm_crossing #(
    parameter int Width = 96
) (
    input  wire logic             in_clk_i,
    input  wire logic             in_rst_i,
    input  wire logic             in_valid_i,
    output logic                  in_ready_o,
    input  wire logic [Width-1:0] in_i,

    // out_o comes from a register of in_clk_i, which has stood still for two cycles of out_clk_i
    // when the word can first be taken, and holds until it is.
    input  wire logic             out_clk_i,
    input  wire logic             out_rst_i,
    output logic                  out_valid_o,
    input  wire logic             out_ready_i,
    output logic      [Width-1:0] out_o
);
  // Each flips once for every word.
  logic sent_q, taken_q;
  logic sent_seen, taken_seen;

  cm_synchronizer u_sent (.clk_i(out_clk_i), .async_i(sent_q), .sync_o(sent_seen));
  cm_synchronizer u_taken (.clk_i(in_clk_i), .async_i(taken_q), .sync_o(taken_seen));

  assign in_ready_o  = !in_rst_i && sent_q == taken_seen;
  assign out_valid_o = !out_rst_i && sent_seen != taken_q;

  always_ff @(posedge in_clk_i) begin
    if (in_valid_i && in_ready_o) begin
      out_o  <= in_i;
      sent_q <= !sent_q;
    end
    if (in_rst_i) sent_q <= 1'b0;
  end

  always_ff @(posedge out_clk_i) begin
    if (out_valid_o && out_ready_i) taken_q <= !taken_q;
    if (out_rst_i) taken_q <= 1'b0;
  end

`ifdef FORMAL
  logic [1:0] words_in_q, words_out_q, words_inside;
  logic [Width-1:0] word_q;
  // out_o at the last two edges of out_clk_i.
  logic [1:0][Width-1:0] sampled_q;

  assign words_inside = words_in_q - words_out_q;

  always_ff @(posedge in_clk_i) begin
    if (in_valid_i && in_ready_o) {words_in_q, word_q} <= {words_in_q + 2'd1, in_i};
    if (in_rst_i) words_in_q <= '0;
  end

  always_ff @(posedge out_clk_i) begin
    sampled_q <= {sampled_q[0], out_o};
    if (out_valid_o && out_ready_i) words_out_q <= words_out_q + 2'd1;
    if (out_rst_i) words_out_q <= '0;
  end

  always_comb begin
    if (!in_rst_i && !out_rst_i) begin
      if (in_ready_o) overwrites_no_word: assert (words_inside == 2'd0);
      if (out_valid_o) gives_each_word_once: assert (words_inside == 2'd1 && out_o == word_q);
      if (out_valid_o) word_has_settled: assert (sampled_q == {2{out_o}});
    end
  end
`endif
endmodule

`default_nettype wire
