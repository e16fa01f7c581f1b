// The search around the ring: the nodes, and the modules that decide what becomes of them.
`default_nettype none

module cm_search
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_arbiter_pkg::*;
  import cm_search_pkg::*;
  import cm_memory_pkg::*;
#(
    parameter int TableBits = 15,
    parameter int Searches = 1
) (
    input wire logic clk_i,
    input wire logic rst_i,

    input wire tunables_t tunables_i,
    input wire limits_t   limits_i,

    // A search runs from start_i to its last reply.
    input  wire logic       start_i,
    input  wire logic [5:0] first_depth_i,
    input  wire logic [5:0] last_depth_i,
    input  wire logic       reports_fill_i,
    input  wire logic       reports_root_moves_i,
    input  wire logic       stop_i,
    output logic            reply_valid_o,
    input  wire logic       reply_ready_i,
    output response_t       reply_o,
    output logic [47:0]     cycles_o,

    // Clearing, an address a cycle.
    input wire logic        clear_tables_i,
    input wire logic        clear_marks_i,
    input wire logic [17:0] clear_address_i,
    input wire logic        commit_i,

    // The table's memory, and its share of the clearing: see cm_table_memory.
    input  wire logic         new_epoch_i,
    output logic              memory_busy_o,
    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i,

    // The ring. cm_ring says when these hold.
    output logic        hold_o,
    output search_t     last_search_o,
    input wire logic    running_i,
    input wire logic    searching_i,
    input wire beats_t  turn_i,
    input wire beats_t  beat_i,
    input wire logic    fetches_next_i,
    input wire height_t base_i,
    input wire lap_t    make_i,
    input wire lap_t    sort_i,
    input wire lap_t    probe_i,
    input wire lap_t    leave_i,
    output logic        descends_o,
    output task_e       leave_task_o,
    output logic        parent_rests_o,
    input wire logic    finishes_i,
    input wire logic    pops_i,
    output task_e       parent_task_o,

    // The walker: see cm_child. The other two hold while the ring is idle.
    output logic     walks_o,
    input wire logic keeps_i,
    output frame_t   current_o,
    output logic     stood_twice_o,

    // The move, in finish and in make, and the position that it makes.
    input wire logic      root_black_i,
    output motion_t       coming_o,
    input wire motion_t   motion_i,
    input wire position_t position_i,
    input wire logic      in_check_i,

    // cm_picker says when these hold.
    input wire facts_t  facts_i,
    output cursor_t     last_cursor_o,
    output guide_t      guide_o,
    output hint_t       table_hint_o,
    output logic        table_valid_o,
    input wire logic    views_i,
    input wire logic    view_black_i,
    output classes_t    classes_o,
    input wire tier_e   tier_i,
    input wire cursor_t cursor_i,

    // The root filter's answer about the move, in attack and sort.
    input wire logic barred_i,

    // The keys and the evaluator.
    input wire keys_t  early_keys_i,
    input wire keys_t  keys_i,
    input wire keys_t  current_keys_i,
    output score_t     correction_o,
    input wire score_t evaluation_i,

    output progress_t progress_o,
    input  wire logic peek_valid_i,
    output logic      peek_ready_o,
    input  wire ply_t peek_ply_i,
    output move_t     peek_move_o
);
  // The current nodes, and the children that they enter.
  frame_t make_frame, sort_frame, probe_frame;
  node_t early_child, child;
  child_e outcome;
  root_t root;
  finding_t finding;
  slot_t slot;
  lesson_t lesson;
  extension_t extension, extending;
  history_t history;
  depth_t child_depth;
  score_t bar, score, early_score, chance;
  pair_t [2:0] hints;
  logic [1:0] earlier;
  logic begins_trial, hit, asks, exits_early, reduced, improving, was_marked, waits, store;
  logic far_above_beta, stands_pat, passes, no_move, prunes, last_move;

  // The searches as a whole.
  level_t level;
  move_t best_move;
  ply_t deepest, line_ply;
  logic [47:0] nodes;
  logic [23:0] filled;
  logic alone, glancing, overlooks, may_stop, stopping, ends, soft_limit, read_line;
  logic awaits_memory, scanning, copying, deepening;

  assign hold_o = awaits_memory || scanning || copying || deepening;
  assign stood_twice_o = earlier[1];
  assign last_cursor_o = make_frame.cursor;

  always_ff @(posedge clk_i) begin : count_searches
    score_t wanted;
    wanted = tunable(tunables_i, TunableSearches);
    last_search_o <= alone || wanted == 0 ? Main : wanted > 16'(Searches) ? 2'(Searches - 1) : 2'(wanted - 16'sd1);
  end

  logic barred_q;
  logic [6:0] halfmove_clock_q;
  always_ff @(posedge clk_i) begin
    if (beat_i.sort) {barred_q, halfmove_clock_q} <= {barred_i, position_i.state.halfmove_clock};
  end

  // In pick.
  logic is_root, moves, pruned, forbidden, may_defer, defers, rejects, counts;
  assign is_root = sort_i.todo == TaskStay;
  assign moves = sort_i.todo == TaskMove;
  assign pruned = moves && searching_i && prunes && sort_frame.deferral == DeferralNone;
  // A trial leaves the table's move out.
  assign forbidden = moves && (facts_i.illegal || searching_i && (
      sort_frame.node.trial.running && sort_frame.pick.tier == TierTable || sort_i.ply == '0 && (barred_q || overlooks)));
  assign defers = beat_i.pick && moves && searching_i && may_defer && !pruned && !forbidden;
  assign rejects = forbidden || defers;
  assign counts = beat_i.pick && searching_i && !stopping && !is_root && sort_i.todo != TaskFetch && !pruned && !rejects;

  // The picker looks the hint up while the tag is still being compared.
  assign table_hint_o = is_root ? root.hint : finding.hint;
  assign table_valid_o = searching_i && early_child.depth > 0 && (is_root || hit);
  assign guide_o = !searching_i ? '0 : '{
          escapes_first: tunable(tunables_i, TunableEscapesFirst) != 0,
          checks_first: tunable(tunables_i, TunableChecksFirst) != 0,
          early_losing_captures: widen(early_child.depth) > tunable(tunables_i, TunableLosingCaptureDepth),
          queens_only: early_child.depth <= 0 || level.draws_lots,
          hints: hints
      };

  cm_node #(.Searches(Searches)) u_node (
      .clk_i, .turn_i, .beat_i, .searching_i, .root_black_i, .cursor_i,
      .descends_o, .leave_task_o, .finishes_i, .pops_i, .parent_rests_o, .parent_task_o, .coming_o,
      .make_lap_i(make_i),
      .probe_lap_i(probe_i),
      .leave_lap_i(leave_i),
      .make_o(make_frame),
      .sort_o(sort_frame),
      .probe_o(probe_frame),
      .leave_o(current_o),
      .history_i(history),
      .child_depth_i(child_depth),
      .reduced_i(reduced),
      .defers_i(defers),
      .last_move_i(last_move),
      .stopping_i(stopping),
      .child_i(child),
      .outcome_i(outcome),
      .score_i(score),
      .waits_o(waits),
      .store_o(store),
      .lesson_o(lesson),
      .extension_o(extension)
  );

  cm_child u_child (
      .clk_i, .beat_i, .tunables_i, .searching_i, .sort_i, .probe_i, .in_check_i, .evaluation_i, .walks_o, .keeps_i,
      .root_i(root),
      .parent_i(sort_frame),
      .depth_i(child_depth),
      .reduced_i(reduced),
      .rejected_i(rejects),
      .pruned_i(pruned),
      .table_hint_i(is_root || hit ? table_hint_o : '0),
      .was_marked_i(was_marked),
      .slot_i(slot),
      .begins_trial_i(begins_trial),
      .bar_i(bar),
      .grandparent_evaluation_i(probe_frame.node.parent_evaluation),
      .exits_i(exits_early),
      .early_score_i(early_score),
      .asks_i(asks),
      .far_above_beta_i(far_above_beta),
      .stands_pat_i(stands_pat),
      .passes_i(passes),
      .no_move_i(no_move),
      .early_o(early_child),
      .node_o(child),
      .improving_o(improving),
      .outcome_o(outcome),
      .score_o(score)
  );

  cm_repetition #(.Searches(Searches)) u_repetition (
      .clk_i, .rst_i, .beat_i, .searching_i, .base_i, .sort_i, .leave_i, .commit_i,
      .key_i(keys_i.key),
      .halfmove_clock_i(halfmove_clock_q),
      .was_marked_o(was_marked),
      .hold_o(scanning),
      .earlier_o(earlier),
      .descends_i(descends_o && searching_i && leave_i.todo != TaskStay),
      .finishes_i(turn_i.finish && pops_i && searching_i),
      .node_key_i(current_keys_i.key),
      .node_was_marked_i(current_o.node.was_marked),
      .clear_i(clear_marks_i),
      .clear_address_i(clear_address_i[13:0])
  );

  cm_table #(.TableBits(TableBits), .Searches(Searches)) u_table (
      .clk_i, .rst_i, .turn_i, .beat_i, .tunables_i, .searching_i, .keys_i, .sort_i, .fetches_next_i,
      .new_epoch_i, .memory_busy_o, .to_memory_o, .from_memory_i,
      .memory_bits_i(limits_i.memory_bits),
      .start_search_i(start_i),
      .filled_o(filled),
      .clear_i(clear_tables_i),
      .clear_address_i(clear_address_i[TableBits-1:0]),
      .early_key_i(early_keys_i.key),
      .depth_i(early_child.depth),
      .parent_known_i(sort_frame.node.slot.known),
      .hit_o(hit),
      .finding_o(finding),
      .slot_o(slot),
      .asks_o(asks),
      .read_i(waits),
      .hold_o(awaits_memory),
      .store_i(store),
      .node_i(current_o.node),
      .ply_i(leave_i.ply),
      .node_keys_i(current_keys_i)
  );

  cm_early_exit u_early_exit (
      .clk_i, .beat_i,
      .ply_i(sort_i.target),
      .node_i(early_child),
      .halfmove_clock_i(halfmove_clock_q),
      .insufficient_i(facts_i.insufficient),
      .hit_i(hit),
      .finding_i(finding),
      .plays_by_chance_i(level.draws_lots),
      .chance_i(chance),
      .repeated_i(earlier[0]),
      .exits_o(exits_early),
      .score_o(early_score)
  );

  cm_pruning u_pruning (
      .clk_i, .beat_i, .tunables_i, .tier_i, .facts_i,
      .frame_i(make_frame),
      .ply_i(make_i.ply),
      .prunes_o(prunes),
      .last_move_o(last_move),
      .early_child_i(early_child),
      .hit_i(hit),
      .finding_i(finding),
      .begins_trial_i(begins_trial),
      .child_i(child),
      .improving_i(improving),
      .far_above_beta_o(far_above_beta),
      .stands_pat_o(stands_pat),
      .passes_o(passes),
      .no_move_o(no_move)
  );

  cm_singular u_singular (
      .clk_i, .beat_i, .tunables_i,
      .node_i(early_child),
      .hit_i(hit),
      .finding_i(finding),
      .came_again_i(sort_frame.node.attempt.verdict.given),
      .begins_o(begins_trial),
      .bar_o(bar)
  );

  cm_deferral #(.Searches(Searches)) u_deferral (
      .clk_i, .start_i, .turn_i, .lap_i(sort_i), .frame_i(sort_frame), .key_i(keys_i.key), .defers_o(may_defer)
  );

  cm_child_depth u_child_depth (
      .clk_i, .beat_i, .tunables_i, .make_i, .sort_i,
      .early_i(make_frame),
      .history_i(history),
      .frame_i(sort_frame),
      .checks_i(in_check_i),
      .depth_o(child_depth),
      .reduced_o(reduced)
  );

  cm_ordering #(.Searches(Searches)) u_ordering (
      .clk_i, .running_i, .beat_i, .tunables_i, .make_i, .views_i, .view_black_i, .classes_o,
      .clear_i(clear_tables_i),
      .clear_address_i(clear_address_i[11:0]),
      .lesson_i(lesson),
      .black_i(motion_i.black),
      .pair_i(pair_of(motion_i.played)),
      .history_o(history),
      .hints_o(hints),
      .view_search_i(beat_i.sort ? sort_i.search : make_i.search)
  );

  cm_correction #(.TableBits(TableBits)) u_correction (
      .clk_i, .running_i, .turn_i, .beat_i, .tunables_i, .searching_i, .clear_address_i, .early_keys_i, .correction_o,
      .clear_i(clear_tables_i),
      .node_keys_i(current_keys_i),
      .learn_i(store),
      .node_i(current_o.node),
      .ply_i(leave_i.ply)
  );

  cm_lines u_lines (
      .clk_i, .rst_i, .peek_valid_i, .peek_ready_o, .peek_ply_i,
      .extension_i(extension),
      .hold_o(copying),
      .extension_o(extending),
      .report_i(read_line),
      .report_ply_i(line_ply),
      .move_o(peek_move_o)
  );

  logic root_ends, root_reply_valid, line_reply_valid;
  response_t root_reply, line_reply;
  assign root_ends = beat_i.attack && searching_i && make_i.todo == TaskStay;
  assign reply_valid_o = root_reply_valid || line_reply_valid;
  assign reply_o = root_reply_valid ? root_reply : line_reply;
  always_ff @(posedge clk_i) if (!rst_i && searching_i) assert (!(root_reply_valid && line_reply_valid));

  cm_root_reporter u_root_reporter (
      .clk_i, .rst_i, .reply_ready_i,
      .asked_i(reports_root_moves_i),
      .enters_i(counts && moves && sort_i.ply == '0 && sort_i.search == Main),
      .move_i(to_move(sort_frame.pick.played, root_black_i)),
      .moves_i(sort_frame.node.moves),
      .nodes_i(nodes),
      .root_ends_i(root_ends && make_i.search == Main),
      .reply_valid_o(root_reply_valid),
      .reply_o(root_reply)
  );

  cm_clock u_clock (
      .clk_i, .limits_i, .cycles_o, .stop_i,
      .start_i(start_i || rst_i),
      .running_i(progress_o.searching),
      .node_i(counts),
      .ply_i(sort_i.target),
      .nodes_o(nodes),
      .deepest_o(deepest),
      .soft_limit_o(soft_limit),
      .may_stop_i(may_stop),
      .end_i(beat_i.pick && searching_i && sort_i.search == Main && ends),
      .stopping_o(stopping)
  );

  cm_skill u_skill (
      .clk_i, .limits_i, .start_i, .beat_i,
      .pieces_i(position_i.pieces),
      .best_i(best_move),
      .score_i(progress_o.score),
      .glancing_i(glancing),
      .level_o(level),
      .alone_o(alone),
      .move_i(to_move(motion_i.played, motion_i.black)),
      .key_i(keys_i.key),
      .chance_o(chance),
      .overlooks_o(overlooks)
  );

  cm_deepening u_deepening (
      .clk_i, .rst_i, .start_i, .first_depth_i, .last_depth_i, .reports_fill_i, .tunables_i,
      .reply_ready_i, .progress_o,
      .reply_valid_o(line_reply_valid),
      .reply_o(line_reply),
      .level_i(level),
      .best_o(best_move),
      .glancing_o(glancing),
      .root_ends_i(root_ends),
      .lap_i(sort_i),
      .node_i(sort_frame.node),
      .stopped_i(stopping),
      .hold_o(deepening),
      .root_o(root),
      .ends_o(ends),
      .may_stop_o(may_stop),
      .extension_i(extending),
      .extends_i(extending.valid && !copying),
      .nodes_i(nodes),
      .deepest_i(deepest),
      .filled_i(filled),
      .soft_limit_i(soft_limit),
      .read_line_o(read_line),
      .line_ply_o(line_ply),
      .line_move_i(peek_move_o)
  );
endmodule

`default_nettype wire
