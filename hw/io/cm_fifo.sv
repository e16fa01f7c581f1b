// A queue of 2**AddressBits words in block RAM, and one more at its output.
// A word comes out two cycles after it went in, at the earliest.
`default_nettype none

module cm_fifo #(
    parameter int Width = 96,
    parameter int AddressBits = 7
) (
    input  wire logic             clk_i,
    input  wire logic             rst_i,

    input  wire logic             in_valid_i,
    output logic                  in_ready_o,
    input  wire logic [Width-1:0] in_i,

    output logic                  out_valid_o,
    input  wire logic             out_ready_i,
    output logic      [Width-1:0] out_o
);
  (* no_rw_check *) logic [Width-1:0] words[2**AddressBits];
  // One bit more than an address tells full from empty.
  logic [AddressBits:0] write_q, read_q;
  logic writes, reads;

  assign in_ready_o = write_q != {!read_q[AddressBits], read_q[AddressBits-1:0]};
  assign writes = in_valid_i && in_ready_o;
  assign reads = write_q != read_q && (!out_valid_o || out_ready_i);

  always_ff @(posedge clk_i) begin
    if (writes) words[write_q[AddressBits-1:0]] <= in_i;
    if (reads) out_o <= words[read_q[AddressBits-1:0]];
  end

  always_ff @(posedge clk_i) begin
    if (writes) write_q <= write_q + 1'b1;
    if (reads) read_q <= read_q + 1'b1;
    out_valid_o <= reads || out_valid_o && !out_ready_i;
    if (rst_i) begin
      write_q <= '0;
      read_q <= '0;
      out_valid_o <= 1'b0;
    end
  end

`ifdef FORMAL
  // The proof counts the words, and follows any one of them: the solver says which.
  localparam int Depth = 2 ** AddressBits;
  /* verilator lint_off UNDRIVEN */
  (* anyseq *) logic chosen;
  /* verilator lint_on UNDRIVEN */
  logic [AddressBits:0] held_q, ahead_q;
  logic [Width-1:0] followed_q;
  logic enters, leaves, entered_q, following_q;

  assign enters = in_valid_i && in_ready_o;
  assign leaves = out_valid_o && out_ready_i;

  always_ff @(posedge clk_i) begin
    held_q <= held_q + $bits(held_q)'(enters) - $bits(held_q)'(leaves);
    entered_q <= enters;
    if (following_q && leaves) {following_q, ahead_q} <= {ahead_q != '0, ahead_q - 1'b1};
    if (!following_q && enters && chosen) begin
      {following_q, followed_q, ahead_q} <= {1'b1, in_i, held_q - $bits(held_q)'(leaves)};
    end
    if (rst_i) {held_q, entered_q, following_q} <= '0;
  end

  always_comb begin
    if (!rst_i) begin
      has_its_capacity: assert (in_ready_o == (int'(held_q) <= Depth));
      offers_all_it_holds: assert (out_valid_o == (held_q > $bits(held_q)'(entered_q)));
      if (following_q && ahead_q == '0 && out_valid_o) keeps_order: assert (out_o == followed_q);
      never_reads_what_it_writes: assert (!(writes && reads && write_q[AddressBits-1:0] == read_q[AddressBits-1:0]));
    end
  end
`endif
endmodule

`default_nettype wire
