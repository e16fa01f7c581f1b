// Which nodes and moves the search skips. Tiers only get worse, so pruning a move ends its node and
// never costs a cycle.
`default_nettype none

module cm_pruning
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
  import cm_chess_tables_pkg::*;
(
    input wire logic clk_i,

    input wire beat_t     beat_i,
    input wire tunables_t tunables_i,
    input wire ply_t      ply_i,
    input wire node_t     node_i,
    input wire tier_e     next_tier_i,
    input wire logic      has_officers_i,
    input wire logic      cornered_i,
    // In pick.
    input wire logic      hit_i,
    input wire finding_t  finding_i,
    // In attack.
    input wire tier_e     later_tier_i,
    // In decide.
    input wire logic      improving_i,
    // In probe.
    input wire logic      begins_trial_i,

    // In decide: reverse futility, stand pat, null move.
    output logic far_above_beta_o,
    output logic stands_pat_o,
    output logic passes_o,
    // In aim and decide: the remaining moves are skipped.
    output logic prunes_o,
    // In sort: no move will follow the one just made. Alpha only rises, so this is known before the
    // child's score, and the node can finish without a cycle of aim.
    output logic last_move_o
);
  // Quiescence stands pat at this depth, which bounds the work in even the wildest position.
  localparam depth_t QuiescenceFloor = -7'sd8;

  // Worked out in probe, while the evaluation is on its way.
  score_t far_q, far_improving_q;
  logic may_return_q, may_pass_q;
  // The table says that the node falls short of beta.
  logic doubted_q;

  score_t depth, gap, needed;
  logic [3:0] too_cheap;
  logic reaches_beta, hopeless_quiet;

  assign depth = widen(node_i.depth);
  assign reaches_beta = node_i.evaluation >= node_i.beta;
  assign far_above_beta_o = may_return_q &&
      (improving_i ? node_i.evaluation >= far_improving_q : node_i.evaluation >= far_q);
  assign stands_pat_o = depth <= 0 && !node_i.in_check && reaches_beta;
  assign passes_o = may_pass_q && reaches_beta;

  always_ff @(posedge clk_i) begin : prepare
    score_t margin, far, least;
    logic prunable;
    if (beat_i.pick) doubted_q <= hit_i && finding_i.at_most && finding_i.score < node_i.beta;
    if (beat_i.probe) begin
      prunable = !node_i.principal && !node_i.in_check && node_i.beta > -MateBound &&
          !(doubted_q && tunable(tunables_i, TunableHeedTable) != 0) &&
          !(cornered_i && tunable(tunables_i, TunableGuardCorneredKing) != 0);
      // Reverse futility.
      margin = tunable(tunables_i, TunableReverseFutilityMargin);
      far = node_i.beta + margin * 16'(node_i.depth[2:0]);
      far_q <= far;
      far_improving_q <= far - margin;
      may_return_q <= prunable && depth > 0 && depth <= tunable(tunables_i, TunableReverseFutilityDepth);
      // Null move.
      least = tunable(tunables_i, TunableNullMoveDepth);
      may_pass_q <= prunable && least != 0 && depth >= least && node_i.previous.role != RoleNone &&
          has_officers_i && !begins_trial_i;
    end
  end

  assign gap = node_i.alpha - node_i.evaluation;

  // Delta pruning. The tier comes from far away, so every victim is weighed before it.
  assign needed = gap - tunable(tunables_i, TunableDeltaMargin);
  always_comb for (int victim = 0; victim < 4; victim++) too_cheap[victim] = signed'(VictimValues[victim]) <= needed;
  // Futility.
  assign hopeless_quiet = depth <= tunable(tunables_i, TunableFutilityDepth) && signed'(16'(node_i.hope)) <= gap;

  function automatic logic prunes_after(logic [8:0] moves, tier_e tier);
    logic hopeless_capture;
    hopeless_capture = !node_i.in_check && too_cheap[tier[1:0]-2'd1];
    if (ply_i == '0) return 1'b0;
    if (depth <= 0) begin
      return tier >= TierHinted || node_i.depth <= QuiescenceFloor || hopeless_capture ||
          moves != '0 && 16'(moves) >= tunable(tunables_i, TunableQuiescenceMoves);
    end
    return !node_i.in_check && tier >= TierQuietBest && (hopeless_quiet ||
        // Late-move pruning.
        depth <= tunable(tunables_i, TunableLateMoveDepth) && moves >= 9'(node_i.late));
  endfunction

  assign prunes_o = node_i.best > -MateBound && prunes_after(node_i.moves, next_tier_i);

  always_ff @(posedge clk_i) begin
    if (beat_i.attack) begin
      last_move_o <= later_tier_i == TierExhausted || prunes_after(node_i.moves + 9'd1, later_tier_i);
    end
  end
endmodule

`default_nettype wire
