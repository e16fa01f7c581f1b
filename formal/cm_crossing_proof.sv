// cm_crossing's resets, and its delays. A clock that is high has an edge: see clocks_as_ticks.v.
`default_nettype none

module cm_crossing_proof (
    input wire logic       in_clk_i, in_rst_i, in_valid_i, in_ready_o,
    input wire logic       out_clk_i, out_rst_i, out_valid_o, out_ready_i,
    input wire logic       sent_q, sent_seen, taken_q, taken_seen,
    input wire logic [1:0] words_in_q, words_out_q, words_inside
);
  // Has an edge in every step.
  /* verilator lint_off UNDRIVEN */
  (* anyseq *) logic step;
  /* verilator lint_on UNDRIVEN */
  always_comb assume (step);

  // A round ends when both clocks have had an edge, as they have in any cycle of the slower one.
  // Once a reset has risen, neither falls until both have been high for three rounds.
  logic [1:0] resets, resets_q, rounds, rounds_q, edges, edges_q, in_edges, out_edges;
  logic rises, clean;

  assign resets = {out_rst_i, in_rst_i};
  assign rises = (resets & ~resets_q) != '0;
  assign {rounds, edges} = rises ? '0 : {rounds_q, edges_q};
  assign clean = rounds == 2'd3;
  assign {out_edges, in_edges} = {rounds + 2'(edges[1]), rounds + 2'(edges[0])};

  always_comb if (!clean) assume ((resets_q & ~resets) == '0);

  initial {resets_q, rounds_q, edges_q} = {2'b11, 4'd0};
  always @(posedge step) begin
    {resets_q, rounds_q, edges_q} <= {resets, rounds, edges};
    if (!clean && &resets) begin
      edges_q <= edges | {out_clk_i, in_clk_i};
      if (&(edges | {out_clk_i, in_clk_i})) {rounds_q, edges_q} <= {rounds + 2'd1, 2'b00};
    end
  end

  // Edges of the side whose turn it is, since the other side's handshake.
  logic [1:0] age_q;
  logic full;
  assign full = words_inside != '0;

  always_ff @(posedge step) begin
    if (age_q != 2'd2 && (full ? out_clk_i : in_clk_i)) age_q <= age_q + 2'd1;
    if (in_clk_i && in_valid_i && in_ready_o || out_clk_i && out_valid_o && out_ready_i) age_q <= '0;
    if (!clean) age_q <= 2'd2;
  end

  always_comb begin
    if (clean && full && !out_rst_i) arrives_in_two_edges: assert (out_valid_o == (age_q == 2'd2));
    if (clean && !full && !in_rst_i) frees_in_two_edges: assert (in_ready_o == (age_q == 2'd2));
  end

  // For the induction: one change runs round six flip-flops, and a reset clears them in turn.
  logic [5:0] loop, cleared;
  assign loop = {taken_seen, cm_crossing.u_taken.first_q, taken_q, sent_seen, cm_crossing.u_sent.first_q, sent_q};
  assign cleared = {in_edges > 2, in_edges > 1, out_edges > 0, out_edges > 2, out_edges > 1, in_edges > 0};

  always_comb begin
    assert (edges != '1 && !(clean && edges != '0));
    if (clean) begin
      assert (words_inside <= 2'd1 && age_q <= 2'd2 && sent_q == words_in_q[0]);
      assert ((loop ^ {6{sent_q}}) == 6'(6'b111110 << (full ? 0 : 3) + age_q));
      if (resets_q[0]) assert (words_in_q == '0 && loop == '0);
      if (resets_q[1]) assert (words_out_q == '0 && loop[5:3] == '0);
      if (full) assert (cm_crossing.out_o == cm_crossing.word_q);
      if (full && age_q > 0) assert (cm_crossing.sampled_q[0] == cm_crossing.word_q);
      if (full && age_q > 1) assert (cm_crossing.sampled_q[1] == cm_crossing.word_q);
    end else begin
      assert ((loop & cleared) == '0 && (cleared == '0 || &resets_q) && resets != '0);
      if (in_edges > 0) assert (words_in_q == '0);
      if (out_edges > 0) assert (words_out_q == '0);
    end
  end
endmodule

bind cm_crossing cm_crossing_proof u_proof (.*);

`default_nettype wire
