// One lane of the TMDS code of DVI 1.0: few transitions, and no bias on the wire.
// A symbol follows its input by two cycles.
`default_nettype none

module cm_tmds_encoder (
    input  wire logic       clk_i,

    // Blanking sends control_i and clears the running balance, so no reset is needed.
    input  wire logic       visible_i,
    input  wire logic [7:0] data_i,
    input  wire logic [1:0] control_i,

    // Bit 0 goes on the wire first.
    output logic      [9:0] symbol_o
);
  function automatic logic [3:0] ones(input logic [7:0] bits);
    ones = '0;
    for (int i = 0; i < 8; i++) ones += 4'(bits[i]);
  endfunction

  // Bit 8 says whether XOR or XNOR chained the other eight.
  function automatic logic [8:0] chain(input logic [7:0] data);
    logic use_xnor;
    use_xnor = ones(data) > 4'd4 || (ones(data) == 4'd4 && !data[0]);
    chain = {!use_xnor, data};
    for (int i = 1; i < 8; i++) chain[i] = chain[i-1] ^ data[i] ^ use_xnor;
  endfunction

  logic visible_q;
  logic [1:0] control_q;
  logic [8:0] chained_q;

  // Both count half of ones minus zeros, which is always even.
  logic signed [3:0] balance_q, excess;
  logic invert;
  logic [9:0] symbol;

  always_comb begin
    excess = ones(chained_q[7:0]) - 4'd4;
    invert = balance_q == '0 || excess == '0 ? !chained_q[8] : balance_q[3] == excess[3];
    symbol = {invert, chained_q[8], chained_q[7:0] ^ {8{invert}}};
  end

  always_ff @(posedge clk_i) begin
    visible_q <= visible_i;
    control_q <= control_i;
    chained_q <= chain(data_i);

    if (visible_q) begin
      symbol_o  <= symbol;
      balance_q <= balance_q + (invert ? -excess : excess) + 4'(symbol[9]) + 4'(symbol[8]) - 4'd1;
    end else begin
      balance_q <= '0;
      case (control_q)
        2'b00:   symbol_o <= 10'b1101010100;
        2'b01:   symbol_o <= 10'b0010101011;
        2'b10:   symbol_o <= 10'b0101010100;
        default: symbol_o <= 10'b1010101011;
      endcase
    end
  end
endmodule

`default_nettype wire
