// The node that a lap enters: how it follows from its parent, and what comes of it.
`default_nettype none

module cm_child
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_arbiter_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,

    input wire beats_t    beat_i,
    input wire tunables_t tunables_i,
    input wire logic      searching_i,

    // Read in sort: the root, or the parent and what its move makes of the child.
    input wire lap_t   sort_i,
    input wire root_t  root_i,
    input wire frame_t parent_i,
    input wire depth_t depth_i,
    input wire logic   reduced_i,
    input wire logic   in_check_i,

    // Read in pick.
    input wire logic  rejected_i,
    input wire logic  pruned_i,
    input wire hint_t table_hint_i,
    input wire logic  was_marked_i,

    // Read in probe. cm_singular says when its own hold.
    input wire score_t evaluation_i,
    input wire slot_t  slot_i,
    input wire logic   begins_trial_i,
    input wire score_t bar_i,

    // Read in decide.
    input wire lap_t   probe_i,
    input wire score_t grandparent_evaluation_i,
    input wire logic   exits_i,
    input wire score_t early_score_i,
    input wire logic   asks_i,
    input wire logic   far_above_beta_i,
    input wire logic   stands_pat_i,
    input wire logic   passes_i,
    input wire logic   no_move_i,
    // Outside a search: a legal move is made, and whether the walker stays in its child.
    output logic       walks_o,
    input wire logic   keeps_i,

    // In pick and probe; and in decide and leave.
    output node_t  early_o,
    output node_t  node_o,
    // In decide.
    output logic   improving_o,
    // In leave. The score is as the parent sees it.
    output child_e outcome_o,
    output score_t score_o
);
  localparam logic [7:0][6:0] Squares = {7'd49, 7'd36, 7'd25, 7'd16, 7'd9, 7'd4, 7'd1, 7'd0};

  logic rejected_q, pruned_q, stays;

  assign stays = probe_i.todo == TaskStay;
  assign improving_o = node_o.evaluation > grandparent_evaluation_i;
  assign walks_o = beat_i.decide && !searching_i && !stays && !rejected_q;

  function automatic node_t child_of(node_t node);
    node_t child;
    child = '0;
    child.alpha = node.attempt.scouted ? ~node.alpha : -node.beta;
    child.beta = -node.alpha;
    child.depth = depth_i;
    child.principal = node.principal && !node.attempt.scouted;
    child.cut_node = reduced_i || (node.principal ? node.attempt.scouted : !node.cut_node);
    child.singular = node.attempt.verdict.given && node.attempt.verdict.singular;
    if (sort_i.todo == TaskStay) begin
      {child.alpha, child.beta, child.depth} = {root_i.alpha, root_i.beta, root_i.depth};
      {child.principal, child.cut_node, child.singular} = 3'b100;
    end
    child.previous = pair_of(parent_i.pick.played);
    child.parent_evaluation = node.evaluation;
    child.in_check = in_check_i;
    child.line_end = sort_i.target;
    return child;
  endfunction

  // That at which a node's moves are searched.
  function automatic depth_t searched_depth(depth_t depth);
    return begins_trial_i ? (depth - 7'sd1) >>> 1 : depth;
  endfunction

  always_ff @(posedge clk_i) begin : enter
    score_t least;
    if (beat_i.sort) early_o <= child_of(parent_i.node);
    if (beat_i.pick) begin
      {rejected_q, pruned_q} <= {rejected_i, pruned_i};
      {early_o.hint, early_o.was_marked} <= {table_hint_i, was_marked_i};
      // Internal iterative reduction.
      least = tunable(tunables_i, TunableMissingHintDepth);
      if (least != 0 && widen(early_o.depth) >= least && early_o.depth >= 7'sd2 &&
          sort_i.todo != TaskStay && table_hint_i.pair.role == RoleNone) begin
        early_o.depth <= early_o.depth - 7'sd1;
      end
    end
  end

  always_ff @(posedge clk_i) begin : settle
    logic [6:0] late;
    depth_t depth;
    if (beat_i.probe) begin
      depth = searched_depth(early_o.depth);
      node_o <= early_o;
      node_o.slot <= slot_i;
      node_o.evaluation <= evaluation_i;
      node_o.best <= early_o.depth <= 0 && !early_o.in_check ? evaluation_i : -Infinity;
      node_o.hope <= 11'(tunable(tunables_i, TunableFutilityBase) +
          tunable(tunables_i, TunableFutilityMargin) * 16'(depth[2:0]));
    end
    if (beat_i.decide) begin
      depth = searched_depth(node_o.depth);
      late  = 7'(tunable(tunables_i, TunableLateMoveBase)) + Squares[depth[2:0]];
      {node_o.improving, node_o.late} <= {improving_o, improving_o ? late : late >> 1};
      if (node_o.best > node_o.alpha) node_o.alpha <= node_o.best;
      if (begins_trial_i) begin
        node_o.trial <= '{running: 1'b1, may_cut: bar_i >= node_o.beta};
        {node_o.alpha, node_o.beta, node_o.principal, node_o.depth} <= {bar_i - 16'sd1, bar_i, 1'b0, depth};
      end
    end
  end

  always_ff @(posedge clk_i) begin : decide
    score_t score;
    logic topmost;
    if (beat_i.decide) begin
      topmost = probe_i.target == '1;
      if (exits_i) score = early_score_i;
      else if (topmost) score = node_o.evaluation;
      else if (far_above_beta_i) score = (node_o.evaluation + node_o.beta) >>> 1;
      else score = final_score(node_o, probe_i.target);
      score_o <= -score;

      if (pruned_q) outcome_o <= ChildPruned;
      else if (rejected_q) outcome_o <= ChildRejected;
      else if (!searching_i) outcome_o <= stays || keeps_i ? ChildMoves : ChildReturns;
      else if (exits_i && !stays || topmost || far_above_beta_i || stands_pat_i) outcome_o <= ChildReturns;
      // Only now is the memory worth waiting for.
      else if (asks_i) outcome_o <= ChildWaits;
      else outcome_o <= passes_i ? ChildPasses : no_move_i ? ChildReturns : ChildMoves;
    end
  end
endmodule

`default_nettype wire
