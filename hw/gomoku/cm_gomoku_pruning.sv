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
    input  wire logic       hinted_i,
    input  wire score_t     evaluation_i,
    // The move under way.
    input  wire urgency_t   urgency_i,

    // These need a window that has stood for a cycle, and the margins a depth above zero.
    output logic            scout_o,
    output logic            futile_o,
    output logic            razor_o,

    // The depth at which the node's moves are searched, if it has any.
    output depth_t          depth_o,

    // The move after the one under way is too late to try.
    output logic            late_o,

    // A move's depth, and the same with the late-move reduction.
    output depth_t          full_o,
    output depth_t          reduced_o
);
  logic signed [17:0] high_q, low_q;
  logic prunable_q;

  function automatic logic signed [17:0] margin(logic [17:0] per_ply);
    return 18'((per_ply * 18'(depth_i[7:0])) >> 2);
  endfunction

  function automatic depth_t less(depth_t depth, logic [5:0] loss);
    depth_t rest;
    rest = depth - 9'(loss);
    return rest < 0 ? '0 : rest;
  endfunction

  assign futile_o = prunable_q && filter_i == FilterAny && 18'(evaluation_i) >= high_q;
  assign razor_o = prunable_q && 18'(evaluation_i) < low_q;
  assign full_o = less(depth_i, filter_i == FilterDefence ? 6'(DefenceCost) : 6'd4);

  logic [8:0] limit;
  logic [3:0] plies, tried;
  assign limit = 9'(MoveLimit[0]) + 9'((13'(MoveLimit[1]) * 13'(depth_i[7:0])) >> 4);
  // The count of moves stops at 63.
  assign late_o = limit < 64 && 9'(tried_i) + 9'd1 >= limit;
  assign plies = depth_i[7:6] != 0 ? 4'd15 : depth_i[5:2];
  assign tried = tried_i[5:4] != 0 ? 4'd15 : tried_i[3:0];
  assign reduced_o = less(full_o, 6'(Reductions[{plies, tried}]) + 6'(UrgencyReductions[urgency_i]));
  // Internal iterative reduction.
  assign depth_o = !hinted_i && depth_i >= 12 ? depth_i - 9'(UnhintedReduction) : depth_i;

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      automatic logic scout = alpha_i + 16'sd1 == beta_i;
      scout_o <= scout;
      prunable_q <= scout && beta_i < WinBound && beta_i > -WinBound;
      high_q <= 18'(beta_i) + 18'(MarginBase[0]) + margin(18'(FutilityMargin));
      low_q <= 18'(beta_i) - 18'(MarginBase[1]) - margin(18'(RazorMargin));
    end
  end
endmodule

`default_nettype wire
