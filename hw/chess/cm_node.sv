// The current node's frame, the stack of its ancestors, and alpha-beta between the two.
`default_nettype none

module cm_node
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,

    input wire beat_t     beat_i,
    input wire entry_e    entry_i,
    input wire tunables_t tunables_i,
    input wire ply_t      ply_i,
    input wire logic      searching_i,
    input wire logic      stopping_i,

    // Read in sort: the root, or what the move makes of the child.
    input wire root_t      root_i,
    input wire pair_t      pair_i,
    input wire history_t   history_i,
    input wire depth_t     child_depth_i,
    input wire logic       reduced_i,
    input wire logic       last_move_i,
    input wire logic       in_check_i,
    input wire key_t       key_i,
    input wire key_extension_t key_extension_i,

    // Read in pick.
    input wire logic  rejected_i,
    input wire hint_t table_hint_i,

    // Read in probe.
    input wire score_t early_score_i,
    input wire score_t evaluation_i,
    input wire slot_t  slot_i,
    // The memory has the node's entry, so pick comes again.
    input wire logic   fetched_i,

    // Read in decide.
    input wire logic far_above_beta_i,

    // From cm_singular, which says when they hold.
    input wire logic     begins_trial_i,
    input wire score_t   bar_i,
    input wire verdict_t verdict_i,

    // Read in leave: whether the move being unmade is quiet.
    input wire logic  quiet_i,
    // Read in the cycle after it.
    input wire hint_t hint_i,

    output node_t   node_o,
    // In decide.
    output logic    improving_o,
    // In leave. A rejected move was illegal or barred, and has no score.
    output logic    rejected_o,
    output return_t return_o,
    // In the cycle after leave, for the move ordering.
    output logic    learn_o,
    output logic    good_o,
    output logic    refutes_o,
    // After leave: where the child's line ended.
    output ply_t    child_line_end_o,
    // In finish: the node was searched in full.
    output logic    store_o,
    // The score of the node that ended last, for its parent.
    output score_t  score_o
);
  localparam logic [7:0][6:0] Squares = {7'd49, 7'd36, 7'd25, 7'd16, 7'd9, 7'd4, 7'd1, 7'd0};

  node_t node_q, parent, pushed;
  score_t grandparent_evaluation_q;
  depth_t full_depth_q;
  logic passed_beta_q, takes_hint_q;

  // The best move's hint comes from the picker, a cycle after the score.
  always_comb begin
    node_o = node_q;
    if (takes_hint_q) node_o.hint = hint_i;
  end

  assign improving_o = node_q.evaluation > grandparent_evaluation_q;
  assign store_o = beat_i.finish && !stopping_i && !passed_beta_q && !node_q.trial.running && node_q.depth > 0 &&
      node_q.best != -Infinity;

  always_comb begin
    pushed = node_q;
    pushed.attempt.history = history_i;
    pushed.attempt.passed = entry_i == EntryPass;
    pushed.attempt.reduced = verdict_i.given ? node_q.attempt.reduced : reduced_i;
    pushed.attempt.last = last_move_i && entry_i != EntryPass;
    if (entry_i != EntryAgain) begin
      pushed.attempt.scouted = entry_i == EntryPass || node_q.moves != '0 && node_q.depth > 0;
    end
  end

  cm_frame_stack #(.Width($bits(node_t))) u_frames (
      .clk_i, .beat_i, .entry_i, .ply_i, .frame_i(pushed), .parent_o(parent)
  );

  logic scored, above_alpha, searches_again, settles;
  assign scored = searching_i && !stopping_i && !rejected_o && !verdict_i.given;
  assign above_alpha = score_o > parent.alpha;
  assign searches_again = scored && above_alpha &&
      (parent.attempt.reduced || parent.principal && parent.attempt.scouted);
  assign return_o.retries = searches_again || verdict_i.given && !stopping_i;
  assign return_o.extends_line = scored && above_alpha && parent.principal;
  assign return_o.cuts_off = scored && score_o >= parent.beta;
  // A node that may still be mated prunes nothing, so aim decides that case.
  assign return_o.ends_moves = parent.attempt.last && !rejected_o && score_o > -MateBound;
  // The move's score stands.
  assign settles = scored && !parent.attempt.passed && !searches_again;

  function automatic node_t child_of(node_t node);
    node_t child;
    child = node;
    child.alpha = node.attempt.scouted ? ~node.alpha : -node.beta;
    child.beta = -node.alpha;
    child.principal = node.principal && !node.attempt.scouted;
    child.cut_node = node.attempt.reduced || (node.principal ? node.attempt.scouted : !node.cut_node);
    child.parent_evaluation = node.evaluation;
    return child;
  endfunction

  // What a node with no more moves to search returns.
  function automatic score_t final_score(node_t node, ply_t ply);
    if (node.trial.running) return node.beta;
    return node.best != -Infinity ? node.best : node.in_check ? 16'(ply) - Mate : 16'sd0;
  endfunction

  always_ff @(posedge clk_i) begin : frame
    score_t least, score;
    logic [6:0] late;
    depth_t depth;
    // That at which the node's moves are searched, from probe on.
    depth = begins_trial_i ? (node_q.depth - 7'sd1) >>> 1 : node_q.depth;
    {learn_o, takes_hint_q} <= '0;
    if (takes_hint_q) node_q.hint <= hint_i;

    if (beat_i.sort) begin
      node_q <= child_of(pushed);
      node_q.depth <= verdict_i.given ? verdict_i.depth : child_depth_i;
      node_q.singular <= verdict_i.given && verdict_i.singular;
      node_q.trial.running <= 1'b0;
      node_q.previous <= pair_i;
      grandparent_evaluation_q <= node_q.parent_evaluation;
      if (entry_i == EntryStay) begin
        node_q.alpha <= root_i.alpha;
        node_q.beta <= root_i.beta;
        node_q.depth <= root_i.depth;
        node_q.principal <= 1'b1;
        node_q.cut_node <= 1'b0;
        node_q.previous <= '0;
        node_q.parent_evaluation <= -Infinity;
        grandparent_evaluation_q <= -Infinity;
      end
      node_q.in_check <= in_check_i;
      node_q.key <= key_i;
      node_q.key_extension <= key_extension_i;
      node_q.moves <= '0;
      node_q.raised_alpha <= 1'b0;
      node_q.best_is_noisy <= 1'b0;
      passed_beta_q <= 1'b0;
    end

    if (beat_i.pick) begin
      rejected_o <= rejected_i;
      node_q.line_end <= ply_i;
      node_q.hint <= table_hint_i;
      // Internal iterative reduction.
      full_depth_q <= node_q.depth;
      least = tunable(tunables_i, TunableMissingHintDepth);
      if (least != 0 && widen(node_q.depth) >= least && node_q.depth >= 7'sd2 &&
          entry_i != EntryStay && table_hint_i.pair.role == RoleNone) begin
        node_q.depth <= node_q.depth - 7'sd1;
      end
    end

    if (beat_i.probe) begin
      node_q.slot <= slot_i;
      if (fetched_i) node_q.depth <= full_depth_q;
      node_q.evaluation <= evaluation_i;
      node_q.best <= node_q.depth <= 0 && !node_q.in_check ? evaluation_i : -Infinity;
      node_q.hope <= 11'(tunable(tunables_i, TunableFutilityBase) +
          tunable(tunables_i, TunableFutilityMargin) * 16'(depth[2:0]));
    end

    if (beat_i.decide) begin
      node_q.improving <= improving_o;
      late = 7'(tunable(tunables_i, TunableLateMoveBase)) + Squares[depth[2:0]];
      node_q.late <= improving_o ? late : late >> 1;
      if (node_q.best > node_q.alpha) node_q.alpha <= node_q.best;
      if (begins_trial_i) begin
        node_q.trial <= '{running: 1'b1, may_cut: bar_i >= node_q.beta, was_even: !node_q.depth[0]};
        {node_q.alpha, node_q.beta, node_q.principal, node_q.depth} <= {bar_i - 16'sd1, bar_i, 1'b0, depth};
      end
    end

    if (beat_i.probe || beat_i.decide || beat_i.finish) begin
      if (beat_i.probe) score = early_score_i;
      else if (beat_i.decide && ply_i == '1) score = node_q.evaluation;
      else if (beat_i.decide && far_above_beta_i) score = (node_q.evaluation + node_q.beta) >>> 1;
      else score = final_score(node_q, ply_i);
      score_o <= -score;
    end

    if (beat_i.leave) begin
      node_q <= parent;
      rejected_o <= 1'b0;
      child_line_end_o <= node_q.line_end;
      passed_beta_q <= parent.attempt.passed && return_o.cuts_off;
      if (parent.attempt.passed && return_o.cuts_off) begin
        node_q.best <= score_o >= MateBound ? parent.beta : score_o;
      end
      if (searches_again) node_q.attempt.scouted <= parent.attempt.reduced;
      if (settles || !searching_i && !rejected_o) node_q.moves <= parent.moves + 9'd1;
      if (settles && score_o > parent.best) node_q.best <= score_o;
      if (settles && above_alpha) begin
        node_q.alpha <= score_o;
        node_q.raised_alpha <= 1'b1;
        node_q.best_is_noisy <= !quiet_i;
        if (parent.principal) node_q.line_end <= node_q.line_end;
        takes_hint_q <= 1'b1;
      end
      learn_o <= settles && quiet_i && parent.depth > 0;
      good_o <= above_alpha;
      refutes_o <= return_o.cuts_off;
    end
  end
endmodule

`default_nettype wire
