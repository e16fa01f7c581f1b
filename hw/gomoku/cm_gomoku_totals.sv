// What one side's empty cells add up to, kept current from the banks' changes in each beat.
`default_nettype none

module cm_gomoku_totals
  import cm_gomoku_pkg::*;
#(
    parameter int Size = 15
) (
    input  wire logic     clk_i,
    input  wire logic     clear_i,

    // See cm_gomoku_bank. The totals follow a cycle later.
    input  wire logic     valid_i,
    input  wire vector_t  vector_i[Banks],
    input  wire vector_t  old_vector_i[Banks],
    input  wire threats_t threats_i[Banks],
    input  wire threats_t old_threats_i[Banks],
    output totals_t       totals_o
);
  localparam int CountBits = $clog2(Size * Size + 1);

  logic signed [8:0] values[Banks];
  logic signed [5:0] firsts[Banks], seconds[Banks];
  for (genvar bank = 0; bank < Banks; bank++) begin : g_gain
    assign values[bank] = 9'(vector_i[bank].value) - 9'(old_vector_i[bank].value);
    assign firsts[bank] = 6'(vector_i[bank].first) - 6'(old_vector_i[bank].first);
    assign seconds[bank] = 6'(vector_i[bank].second) - 6'(old_vector_i[bank].second);
  end

  logic signed [12:0] value_gain;
  logic signed [9:0] first_gain, second_gain;
  cm_gomoku_sum #(.Terms(Banks), .Bits(9)) u_values (.terms_i(values), .sum_o(value_gain));
  cm_gomoku_sum #(.Terms(Banks), .Bits(6)) u_firsts (.terms_i(firsts), .sum_o(first_gain));
  cm_gomoku_sum #(.Terms(Banks), .Bits(6)) u_seconds (.terms_i(seconds), .sum_o(second_gain));

  logic signed [CountBits+7:0] value_q;
  logic signed [CountBits+4:0] first_q, second_q;
  logic [CountBits-1:0] counts_q[Threats];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {value_q, first_q, second_q} <= '0;
      for (int threat = 0; threat < Threats; threat++) counts_q[threat] <= '0;
    end else if (valid_i) begin
      value_q <= value_q + (CountBits + 8)'(value_gain);
      first_q <= first_q + (CountBits + 5)'(first_gain);
      second_q <= second_q + (CountBits + 5)'(second_gain);
      for (int threat = 0; threat < Threats; threat++) begin
        automatic logic [Banks-1:0] now, old;
        for (int bank = 0; bank < Banks; bank++) begin
          now[bank] = threats_i[bank][threat];
          old[bank] = old_threats_i[bank][threat];
        end
        counts_q[threat] <= counts_q[threat] + CountBits'($countones(now)) - CountBits'($countones(old));
      end
    end
  end

  always_comb begin
    totals_o.value = 17'(value_q);
    totals_o.first = 14'(first_q);
    totals_o.second = 14'(second_q);
    for (int threat = 0; threat < Threats; threat++) begin
      totals_o.count[threat] = counts_q[threat] >> 3 != 0 ? 3'd7 : 3'(counts_q[threat]);
    end
  end
endmodule

`default_nettype wire
