// What a node may leave out: its margins, how many moves it tries, and how deep each goes.
`default_nettype none

module cm_gomoku_pruning
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
  import cm_gomoku_weights_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       enable_i,

    // The node.
    input  wire depth_t     depth_i,
    input  wire score_t     alpha_i,
    input  wire score_t     beta_i,
    input  wire filter_e    filter_i,
    input  wire logic [5:0] tried_i,
    input  wire score_t     evaluation_i,

    // These need a depth above zero, and a window that has stood for a cycle.
    output logic            scout_o,
    output logic            futile_o,
    output logic            razor_o,

    // This needs a depth that has stood for a cycle.
    output logic            late_o,

    // A move's depth; and with the late-move reduction, a cycle later.
    output depth_t          full_o,
    output depth_t          reduced_o
);
  logic signed [17:0] high_q, low_q;
  logic [8:0] limit_q;
  logic prunable_q;

  function automatic logic signed [17:0] margin(logic [17:0] per_ply);
    return 18'((per_ply * 18'(depth_i[7:0])) >> 2);
  endfunction

  function automatic depth_t less(depth_t depth, logic [4:0] loss);
    depth_t rest;
    rest = depth - 9'(loss);
    return rest < 0 ? '0 : rest;
  endfunction

  assign futile_o = prunable_q && filter_i == FilterAny && 18'(evaluation_i) >= high_q;
  assign razor_o = prunable_q && 18'(evaluation_i) < low_q;
  assign late_o = 9'(tried_i) >= limit_q;
  assign full_o = less(depth_i, filter_i == FilterDefence ? 5'(DefenceCost) : 5'd4);

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      automatic logic [3:0] plies = depth_i[7:6] != 0 ? 4'd15 : depth_i[5:2];
      automatic logic [3:0] tried = tried_i[5:4] != 0 ? 4'd15 : tried_i[3:0];
      automatic logic scout = alpha_i + 16'sd1 == beta_i;
      scout_o <= scout;
      prunable_q <= scout && beta_i < WinBound && beta_i > -WinBound;
      high_q <= 18'(beta_i) + margin(18'(FutilityMargin));
      low_q <= 18'(beta_i) - margin(18'(RazorMargin));
      limit_q <= 9'(MoveLimit[0]) + 9'((13'(MoveLimit[1]) * 13'(depth_i[7:0])) >> 4);
      reduced_o <= less(full_o, Reductions[{plies, tried}]);
    end
  end
endmodule

`default_nettype wire
