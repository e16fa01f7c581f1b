// A short queue whose first word shows at once, and so is made of LUTs or flip-flops.
`default_nettype none

module cm_queue #(
    parameter int Width = 1,
    parameter int AddressBits = 1
) (
    input wire logic clk_i,
    input wire logic rst_i,

    // Never push to a full queue, nor pop an empty one.
    input  wire logic             push_i,
    input  wire logic [Width-1:0] word_i,
    input  wire logic             pop_i,
    output logic      [Width-1:0] word_o,
    output logic [AddressBits:0]  count_o
);
  logic [Width-1:0] words[2**AddressBits];
  logic [AddressBits-1:0] write_q, read_q;

  assign word_o = words[read_q];

  always_ff @(posedge clk_i) begin
    if (push_i) words[write_q] <= word_i;
    if (push_i) write_q <= write_q + 1'b1;
    if (pop_i) read_q <= read_q + 1'b1;
    if (push_i != pop_i) count_o <= push_i ? count_o + 1'b1 : count_o - 1'b1;
    if (rst_i) {write_q, read_q, count_o} <= '0;
    else assert (!(push_i && count_o[AddressBits]) && !(pop_i && count_o == '0));
  end
endmodule

`default_nettype wire
