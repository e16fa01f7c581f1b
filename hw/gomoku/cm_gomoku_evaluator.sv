// The static evaluation: both sides' pattern values, and what their threats are worth.
`default_nettype none

module cm_gomoku_evaluator
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
  import cm_gomoku_weights_pkg::*;
(
    input  wire logic        clk_i,

    // score_o follows a cycle after enable_i, and holds.
    input  wire logic        enable_i,
    input  wire totals_t     own_i,
    input  wire totals_t     other_i,
    // The seed chooses bits of the key, which give a position from 0 to 15 points of noise.
    input  wire logic [31:0] key_i,
    input  wire logic [31:0] seed_i,
    output score_t           score_o
);
  function automatic logic signed [13:0] term(logic [2:0] count, int one, int two, int more);
    return 14'(count == 0 ? 0 : count == 1 ? one : count == 2 ? two : more);
  endfunction

  logic signed [23:0] values_q;
  logic signed [13:0] threats_q;

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      automatic logic [3:0][7:0] chosen = key_i & seed_i;
      automatic logic [3:0] noise = {^chosen[3], ^chosen[2], ^chosen[1], ^chosen[0]};
      automatic logic signed [13:0] threats = 14'(Tempo) + 14'(noise);
      for (int t = ThreatFour; t <= ThreatFork; t++) begin
        threats += term(own_i.count[t], OwnThreats[3*t], OwnThreats[3*t+1], OwnThreats[3*t+2]);
      end
      for (int t = ThreatFour; t <= ThreatOpen; t++) begin
        threats += term(other_i.count[t], OtherThreats[3*t], OtherThreats[3*t+1], OtherThreats[3*t+2]);
      end
      threats_q <= threats;
      values_q  <= 24'(own_i.value) * 24'(Scale[0]) - 24'(other_i.value) * 24'(Scale[1]);
    end
  end

  logic signed [19:0] sum;
  assign sum = 20'(values_q >>> 4) + 20'(threats_q);
  assign score_o = sum[19:13] == {7{sum[19]}} ? 16'(sum) : sum[19] ? -16'sd8192 : 16'sd8191;
endmodule

`default_nettype wire
