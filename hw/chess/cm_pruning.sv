// Which nodes and moves the search skips. Tiers only get worse, so pruning a move ends its node.
`default_nettype none

module cm_pruning
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
  import cm_chess_tables_pkg::*;
(
    input wire logic clk_i,

    input wire beats_t    beat_i,
    input wire tunables_t tunables_i,

    // The current node, in make. In sort and pick, whether the move that it has made is skipped after all.
    input wire frame_t frame_i,
    input wire ply_t   ply_i,
    output logic       prunes_o,
    // In probe, the tier of its next move; and in decide, whether that is never made. Alpha only rises,
    // so this is known before the child's score. In decide, the tier of the child's first move.
    input wire tier_e  tier_i,
    output logic       last_move_o,

    // The child, in pick and probe.
    input wire node_t    early_child_i,
    input wire facts_t   facts_i,
    input wire logic     hit_i,
    input wire finding_t finding_i,
    input wire logic     begins_trial_i,

    // In decide: reverse futility, stand pat, null move; and whether no move is worth a search.
    input wire node_t child_i,
    input wire logic  improving_i,
    output logic      far_above_beta_o,
    output logic      stands_pat_o,
    output logic      passes_o,
    output logic      no_move_o
);
  // Quiescence stands pat at this depth, which bounds the work in even the wildest position.
  localparam depth_t QuiescenceFloor = -7'sd8;

  // Which tiers a node skips.
  typedef struct packed {
    logic       quiet;
    // Those between the winning captures and the quiet moves.
    logic       tactical;
    // By victim, from the queen.
    logic [3:0] captures;
  } skipped_t;

  function automatic skipped_t quiescence_skips(node_t node, logic [8:0] moves);
    skipped_t skipped;
    score_t needed;
    logic enough;
    enough = node.depth <= QuiescenceFloor || moves != '0 && 16'(moves) >= tunable(tunables_i, TunableQuiescenceMoves);
    // Delta pruning. The tier comes from far away, so every victim is weighed before it.
    needed = node.alpha - node.evaluation - tunable(tunables_i, TunableDeltaMargin);
    skipped = '1;
    for (int victim = 0; victim < 4; victim++) begin
      skipped.captures[victim] = enough || !node.in_check && signed'(VictimValues[victim]) <= needed;
    end
    return skipped;
  endfunction

  function automatic skipped_t skips(node_t node, logic [8:0] moves);
    skipped_t skipped;
    score_t depth;
    depth = widen(node.depth);
    skipped = '0;
    // Futility, and late-move pruning.
    skipped.quiet = !node.in_check && (
        depth <= tunable(tunables_i, TunableFutilityDepth) && signed'(16'(node.hope)) <= node.alpha - node.evaluation ||
        depth <= tunable(tunables_i, TunableLateMoveDepth) && moves >= 9'(node.late));
    return ply_i == '0 ? '0 : depth <= 0 ? quiescence_skips(node, moves) : skipped;
  endfunction

  function automatic logic includes(skipped_t skipped, tier_e tier);
    if (tier >= TierHinted) return tier >= TierQuietBest ? skipped.quiet : skipped.tactical;
    return skipped.captures[tier[1:0]-2'd1];
  endfunction

  skipped_t now_q, later_q, probe_later_q, sort_later_q;

  always_ff @(posedge clk_i) begin
    if (beat_i.make) begin
      // A node that may still be mated prunes nothing.
      now_q   <= frame_i.node.best > -MateBound ? skips(frame_i.node, frame_i.node.moves) : '0;
      later_q <= skips(frame_i.node, frame_i.node.moves + 9'd1);
    end
    if (beat_i.attack) {prunes_o, sort_later_q} <= {includes(now_q, frame_i.pick.tier), later_q};
    if (beat_i.pick) probe_later_q <= sort_later_q;
    if (beat_i.probe) last_move_o <= tier_i == TierExhausted || includes(probe_later_q, tier_i);
  end

  // Worked out in probe, while the evaluation is on its way.
  score_t far_q, far_improving_q;
  logic may_return_q, may_pass_q, may_stand_q;
  // The table says that the node falls short of beta.
  logic doubted_q;

  logic reaches_beta;
  assign reaches_beta = child_i.evaluation >= child_i.beta;
  assign far_above_beta_o = may_return_q &&
      (improving_i ? child_i.evaluation >= far_improving_q : child_i.evaluation >= far_q);
  assign stands_pat_o = may_stand_q && reaches_beta;
  assign passes_o = may_pass_q && reaches_beta;
  assign no_move_o = tier_i == TierExhausted || may_stand_q && includes(quiescence_skips(child_i, '0), tier_i);

  always_ff @(posedge clk_i) begin : prepare
    score_t depth, margin, far, least;
    logic prunable;
    if (beat_i.pick) doubted_q <= hit_i && finding_i.at_most && finding_i.score < early_child_i.beta;
    if (beat_i.probe) begin
      depth = widen(early_child_i.depth);
      prunable = !early_child_i.principal && !early_child_i.in_check && early_child_i.beta > -MateBound &&
          !(doubted_q && tunable(tunables_i, TunableHeedTable) != 0) &&
          !(facts_i.cornered && tunable(tunables_i, TunableGuardCorneredKing) != 0);
      may_stand_q <= depth <= 0 && !early_child_i.in_check;
      // Reverse futility.
      margin = tunable(tunables_i, TunableReverseFutilityMargin);
      far = early_child_i.beta + margin * 16'(depth[2:0]);
      far_q <= far;
      far_improving_q <= far - margin;
      may_return_q <= prunable && depth > 0 && depth <= tunable(tunables_i, TunableReverseFutilityDepth);
      // Null move.
      least = tunable(tunables_i, TunableNullMoveDepth);
      may_pass_q <= prunable && least != 0 && depth >= least && early_child_i.previous.role != RoleNone &&
          facts_i.has_officers && !begins_trial_i;
    end
  end
endmodule

`default_nettype wire
