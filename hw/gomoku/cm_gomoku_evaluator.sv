// The static evaluation: both sides' sums through one layer of neurons, beside their values and what
// their threats are worth. crates/model/src/gomoku/network.rs is its twin.
`default_nettype none

module cm_gomoku_evaluator
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
  import cm_gomoku_weights_pkg::*;
(
    input  wire logic        clk_i,

    // The inputs count in the cycle of enable_i. score_o follows two cycles later, and holds.
    input  wire logic        enable_i,
    input  wire totals_t     own_i,
    input  wire totals_t     other_i,
    // The seed chooses bits of the key, which give a position from 0 to 15 points of noise.
    input  wire logic [31:0] key_i,
    input  wire logic [31:0] seed_i,
    output score_t           score_o
);
  localparam int Inputs = 6;

  function automatic logic signed [9:0] clipped(logic signed [16:0] sum);
    return sum[16:9] == {8{sum[16]}} ? 10'(sum) : {sum[16], {9{!sum[16]}}};
  endfunction

  logic signed [9:0] inputs[Inputs];
  assign inputs[0] = clipped(own_i.value >>> 2);
  assign inputs[1] = clipped(17'(own_i.first));
  assign inputs[2] = clipped(17'(own_i.second));
  assign inputs[3] = clipped(other_i.value >>> 2);
  assign inputs[4] = clipped(17'(other_i.first));
  assign inputs[5] = clipped(17'(other_i.second));

  function automatic int magnitude(int number);
    return number < 0 ? -number : number;
  endfunction

  // Enough for a neuron's bias and its inputs up to the last.
  function automatic int sum_bits(int neuron, int last);
    int most;
    most = magnitude(Biases[neuron]) + 1;
    for (int at = 0; at <= last; at++) most += 512 * magnitude(HiddenWeights[neuron*Inputs+at]);
    return most < 512 ? 10 : $clog2(most) + 1;
  endfunction

  // The neurons' outputs, and then the other two parts of the score.
  logic signed [19:0] parts[Neurons+2];

  for (genvar neuron = 0; neuron < Neurons; neuron++) begin : g_neuron
    // Each weight is zero or a power of two, so a neuron is a chain of adders.
    for (genvar at = 0; at < Inputs; at++) begin : g_input
      localparam int Weight = HiddenWeights[neuron*Inputs+at];
      localparam int Shift = $clog2(magnitude(Weight));
      localparam int Bits = sum_bits(neuron, at);
      logic signed [Bits-1:0] earlier, term;
      // Kept, as in cm_gomoku_sum.
      (* keep *) logic signed [Bits-1:0] sum;
      if (at == 0) begin : g_bias
        assign earlier = Bits'(Biases[neuron]);
      end else begin : g_chain
        assign earlier = Bits'(g_input[at-1].sum);
      end
      assign term = Bits'(inputs[at]) <<< Shift;
      assign sum = Weight == 0 ? earlier : Weight < 0 ? earlier - term : earlier + term;
    end

    logic signed [15:0] level_q;
    always_ff @(posedge clk_i) begin
      if (enable_i) level_q <= g_input[Inputs-1].sum < 0 ? '0 : 16'(g_input[Inputs-1].sum);
    end
    assign parts[neuron] = 20'((24'(level_q) * 24'(OutputWeights[neuron])) >>> OutputShift);
  end

  function automatic logic signed [11:0] term(logic [2:0] count, int kind);
    return 12'(count == 0 ? 0 : count == 1 ? ThreatTerms[3*kind] : count == 2 ? ThreatTerms[3*kind+1] : ThreatTerms[3*kind+2]);
  endfunction

  logic signed [11:0] terms[8];
  logic signed [14:0] threats;
  cm_gomoku_sum #(.Terms(8), .Bits(12)) u_terms (.terms_i(terms), .sum_o(threats));

  always_comb begin
    logic [3:0][7:0] chosen;
    chosen = key_i & seed_i;
    for (int t = ThreatFour; t <= ThreatFork; t++) terms[t] = term(own_i.count[t], t);
    for (int t = ThreatFour; t <= ThreatOpen; t++) terms[3+t] = term(other_i.count[t], 3 + t);
    terms[7] = 12'(Tempo) + 12'({^chosen[3], ^chosen[2], ^chosen[1], ^chosen[0]});
  end

  logic weighing_q;
  logic signed [24:0] values_q;
  logic signed [14:0] threats_q;

  always_ff @(posedge clk_i) begin
    weighing_q <= enable_i;
    if (enable_i) begin
      threats_q <= threats;
      values_q  <= 25'(own_i.value) * 25'(Scale[0]) - 25'(other_i.value) * 25'(Scale[1]);
    end
  end
  assign parts[Neurons] = 20'(values_q >>> 4);
  assign parts[Neurons+1] = 20'(threats_q);

  logic signed [19+$clog2(Neurons+2):0] sum, sum_q;
  cm_gomoku_sum #(.Terms(Neurons + 2), .Bits(20)) u_parts (.terms_i(parts), .sum_o(sum));

  always_ff @(posedge clk_i) if (weighing_q) sum_q <= sum;
  assign score_o = sum_q >>> 13 == 0 || sum_q >>> 13 == -1 ? 16'(sum_q) : sum_q < 0 ? -16'sd8192 : 16'sd8191;
endmodule

`default_nettype wire
