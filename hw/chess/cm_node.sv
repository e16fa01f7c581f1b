// Each search's current node on its way round the ring, the stack of its ancestors, and alpha-beta
// between the two. A lap weighs a score twice: the child's in leave, and the node's own in finish.
`default_nettype none

module cm_node
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_arbiter_pkg::*;
  import cm_search_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire beats_t turn_i,
    input wire beats_t beat_i,
    input wire logic   searching_i,
    input wire logic   root_black_i,
    input wire lap_t   make_lap_i,
    input wire lap_t   probe_lap_i,
    input wire lap_t   leave_lap_i,

    // The frames that go with cm_ring's four laps.
    output frame_t make_o,
    output frame_t sort_o,
    output frame_t probe_o,
    output frame_t leave_o,

    // Read in attack; in sort; in pick; and in decide.
    input wire history_t history_i,
    input wire depth_t   child_depth_i,
    input wire logic     reduced_i,
    input wire logic     defers_i,
    input wire logic     last_move_i,
    input wire logic     stopping_i,
    // The node's in decide, and the child's in leave.
    input wire cursor_t  cursor_i,

    // In leave.
    input wire node_t  child_i,
    input wire child_e outcome_i,
    input wire score_t score_i,
    output logic       descends_o,
    output task_e      leave_task_o,
    // The child is left until the memory has answered.
    output logic       waits_o,
    output logic       parent_rests_o,

    // In finish. cm_ring says what these mean.
    input wire logic finishes_i,
    input wire logic pops_i,
    output task_e    parent_task_o,
    output motion_t  coming_o,
    // The node was searched in full.
    output logic     store_o,

    // In leave and in finish.
    output lesson_t    lesson_o,
    output extension_t extension_o
);
  // What a node that has ended tells its parent.
  typedef struct packed {
    verdict_t verdict;
    ply_t     line_end;
    score_t   score;
  } return_t;

  typedef struct packed {
    task_e todo;
    // Deeper, or in a wider window.
    logic  searches_again;
    // The move's score stands.
    logic  settles;
    logic  above_alpha;
    logic  cuts_off;
  } weight_t;

  function automatic task_e after_move(frame_t frame);
    return frame.cursor.next.tier != TierExhausted ? TaskMove : searching_i ? TaskFinish : TaskNone;
  endfunction

  function automatic weight_t weigh(frame_t frame, return_t returned);
    weight_t weight;
    attempt_t attempt;
    logic scored, ends;
    attempt = frame.node.attempt;
    scored = searching_i && !returned.verdict.given;
    weight.above_alpha = returned.score > frame.node.alpha;
    weight.searches_again = scored && weight.above_alpha && (attempt.reduced || frame.node.principal && attempt.scouted);
    weight.settles = scored && !attempt.passed && !weight.searches_again;
    weight.cuts_off = scored && returned.score >= frame.node.beta;
    // A node that may still be mated prunes nothing.
    ends = weight.cuts_off ||
        weight.settles && attempt.last && (returned.score > -MateBound || frame.node.best > -MateBound);
    if (weight.searches_again || searching_i && returned.verdict.given) weight.todo = TaskAgain;
    else weight.todo = ends ? TaskFinish : after_move(frame);
    return weight;
  endfunction

  function automatic frame_t weighed(frame_t frame, return_t returned, weight_t weight);
    frame_t next;
    next = frame;
    next.node.attempt.verdict = returned.verdict;
    if (weight.searches_again) {next.node.attempt.scouted, next.node.attempt.reduced} = {frame.node.attempt.reduced, 1'b0};
    if (frame.node.attempt.passed && weight.cuts_off) begin
      next.node.best = returned.score >= MateBound ? frame.node.beta : returned.score;
    end
    if (weight.settles || !searching_i) next.node.moves = frame.node.moves + 9'd1;
    if (weight.settles && returned.score > frame.node.best) next.node.best = returned.score;
    if (weight.settles && weight.above_alpha) begin
      next.node.alpha = returned.score;
      next.node.hint = {frame.pick.lowest_first, pair_of(frame.pick.played)};
      {next.node.raised_alpha, next.node.best_is_noisy} = {1'b1, !is_quiet(frame.pick.played)};
      if (frame.node.principal) next.node.line_end = returned.line_end;
    end
    return next;
  endfunction

  frame_t stacked, parent_q;
  // The searches are being abandoned, so nothing is learned; the node's best is below beta.
  logic stopped_q, failed_low_q;

  cm_stack #(.Width($bits(frame_t)), .Searches(Searches)) u_frames (
      .clk_i,
      .write_i(descends_o && leave_lap_i.todo != TaskStay),
      .write_place_i({leave_lap_i.search, leave_lap_i.ply}),
      .word_i(leave_o),
      .read_i(turn_i.decide),
      .read_place_i({probe_lap_i.search, probe_lap_i.ply - 6'd1}),
      .word_o(stacked)
  );

  return_t from_child, from_node;
  weight_t child_weight, node_weight;
  logic entered, stays, weighs_child, weighs_node, failed_low;

  assign entered = leave_lap_i.enters && !leave_lap_i.fresh;
  assign stays = leave_lap_i.todo == TaskStay;
  assign from_child = '{verdict: '0, line_end: leave_lap_i.target, score: score_i};
  assign child_weight = weigh(leave_o, from_child);
  assign weighs_child = turn_i.leave && entered && !stays && !stopped_q && outcome_i == ChildReturns;
  assign descends_o = turn_i.leave && entered && !stopped_q && (stays || outcome_i inside {ChildMoves, ChildPasses});

  assign waits_o = turn_i.leave && entered && !stopped_q && outcome_i == ChildWaits;
  assign failed_low = leave_o.node.best < leave_o.node.beta && !(weighs_child && child_weight.cuts_off);
  // Off the principal variation, the parent of a node that fails low cuts off or tries it again.
  assign parent_rests_o = stacked.node.attempt.last || !stacked.node.principal && failed_low;

  always_comb begin
    unique case (outcome_i)
      ChildReturns: leave_task_o = stays ? TaskFinish : child_weight.todo;
      ChildMoves: leave_task_o = searching_i ? TaskMove : TaskNone;
      ChildPasses: leave_task_o = TaskPass;
      ChildWaits: leave_task_o = TaskWait;
      ChildRejected: leave_task_o = after_move(leave_o);
      default: leave_task_o = TaskFinish;
    endcase
    if (!entered) leave_task_o = leave_lap_i.todo;
    if (stopped_q) leave_task_o = stays ? TaskNone : TaskFinish;
    // Even then, the memory's answer must be taken.
    if (leave_lap_i.todo == TaskWait) leave_task_o = TaskFetch;
  end

  // A trial gives no verdict after a multi-cut: a second move has reached a bar at or above the
  // node's own beta, and the bar is the node's score.
  assign from_node = '{
          verdict: {leave_o.node.trial.running && (failed_low_q || !leave_o.node.trial.may_cut), failed_low_q},
          line_end: leave_o.node.line_end,
          score: -final_score(leave_o.node, leave_lap_i.ply)
      };
  assign node_weight = weigh(parent_q, from_node);
  assign weighs_node = turn_i.finish && pops_i && !stopped_q;
  assign parent_task_o = !searching_i ? TaskNone : stopped_q ? TaskFinish : node_weight.todo;
  assign store_o = turn_i.finish && finishes_i && searching_i && !stopped_q && leave_o.node.depth > 0 &&
      leave_o.node.best != -Infinity && !leave_o.node.trial.running && !leave_o.node.attempt.passed;

  logic black;
  assign black = root_black_i != leave_lap_i.ply[0];

  always_comb begin : coming
    pick_t pick;
    pick = leave_lap_i.todo == TaskMove ? leave_o.cursor.next : leave_o.pick;
    if (pops_i) pick = parent_q.cursor.next;
    else if (finishes_i || leave_lap_i.todo inside {TaskStay, TaskPass}) pick = '0;
    coming_o = '{undone: 1'b0, black: black != pops_i, is_short: pick.is_short, played: pick.played};
  end

  always_comb begin : tell
    frame_t frame;
    return_t returned;
    weight_t weight;
    logic settles;
    ply_t ply;
    frame = turn_i.finish ? parent_q : leave_o;
    returned = turn_i.finish ? from_node : from_child;
    weight = turn_i.finish ? node_weight : child_weight;
    ply = leave_lap_i.ply - 6'(turn_i.finish);
    settles = (weighs_child || weighs_node) && weight.settles;
    lesson_o = '{
        valid: settles && is_quiet(frame.pick.played) && frame.node.depth > 0,
        good: weight.above_alpha,
        refutes: weight.cuts_off,
        black: black != turn_i.finish,
        pair: pair_of(frame.pick.played),
        history: frame.node.attempt.history,
        depth: frame.node.depth,
        previous: frame.node.previous,
        first_killer: frame.cursor.guide.hints[0],
        place: {leave_lap_i.search, ply}
    };
    extension_o = '{
        valid: settles && weight.above_alpha && frame.node.principal && leave_lap_i.search == Main,
        ply: ply,
        first: to_move(frame.pick.played, black != turn_i.finish),
        line_end: returned.line_end,
        score: returned.score
    };
  end

  always_ff @(posedge clk_i) begin
    if (turn_i.finish) make_o <= pops_i ? weighed(parent_q, from_node, node_weight) : leave_o;
    if (beat_i.make && make_lap_i.todo inside {TaskMove, TaskPass, TaskStay}) begin
      make_o.pick <= '0;
      make_o.node.attempt <= '{passed: 1'b1, scouted: 1'b1, last: make_o.cursor.next.tier == TierExhausted, default: '0};
      if (make_lap_i.todo == TaskMove) begin
        make_o.pick <= make_o.cursor.next;
        make_o.pick.lowest_first <= make_o.cursor.next.lowest_first != make_o.cursor.started;
        make_o.node.attempt <= '{scouted: make_o.node.moves != '0 && make_o.node.depth > 0, default: '0};
      end
      // The root has no ancestors.
      if (make_lap_i.todo == TaskStay) {make_o.node.evaluation, make_o.node.parent_evaluation} <= {2{-Infinity}};
    end

    if (turn_i.attack) sort_o <= make_o;
    if (beat_i.attack) sort_o.node.attempt.history <= history_i;
    if (beat_i.sort) {sort_o.node.attempt.depth, sort_o.node.attempt.reduced} <= {child_depth_i, reduced_i};
    if (turn_i.pick) probe_o <= sort_o;
    if (defers_i) {probe_o.deferred, probe_o.deferral} <= {sort_o.pick, DeferralWaits};

    if (turn_i.decide) {leave_o, stopped_q} <= {probe_o, searching_i && stopping_i};
    if (beat_i.decide && probe_lap_i.todo == TaskMove) begin
      {leave_o.cursor, leave_o.node.attempt.last} <= {cursor_i, last_move_i};
      if (probe_o.deferral == DeferralResumed) begin
        {leave_o.cursor.next.tier, leave_o.node.attempt.last} <= {TierExhausted, 1'b1};
      end else if (probe_o.deferral == DeferralWaits && last_move_i) begin
        {leave_o.cursor.next, leave_o.cursor.started} <= {probe_o.deferred, 1'b0};
        {leave_o.deferral, leave_o.node.attempt.last} <= {DeferralResumed, 1'b0};
      end
    end

    if (turn_i.leave) begin
      parent_q <= stacked;
      failed_low_q <= failed_low;
      if (descends_o) {leave_o.node, leave_o.cursor, leave_o.deferral} <= {child_i, cursor_i, DeferralNone};
      else if (weighs_child) leave_o <= weighed(leave_o, from_child, child_weight);
    end
  end

  // A trial never lies in quiescence, and only its move comes again with a verdict.
  always_ff @(posedge clk_i) begin
    if (weighs_node && leave_o.node.trial.running) assert (leave_o.node.depth > 0);
    if (beat_i.attack && make_o.node.attempt.verdict.given) assert (make_lap_i.todo inside {TaskAgain, TaskFetch});
  end
endmodule

`default_nettype wire
