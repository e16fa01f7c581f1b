// The search around the move generator: the sequencer, and the modules that act on its beats.
`default_nettype none

module cm_search
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_arbiter_pkg::*;
  import cm_search_pkg::*;
  import cm_memory_pkg::*;
#(
    parameter int TableBits = 15
) (
    input wire logic clk_i,
    input wire logic rst_i,

    input wire tunables_t tunables_i,
    input wire limits_t   limits_i,

    // A search runs from start_i to its last reply. Orders are for the time between searches.
    input  wire logic       start_i,
    input  wire logic [5:0] first_depth_i,
    input  wire logic [5:0] last_depth_i,
    input  wire logic       reports_fill_i,
    input  wire logic       reports_root_moves_i,
    input  wire logic       stop_i,
    output logic            searching_o,
    input  wire order_e     order_i,
    output logic            exhausted_o,
    output logic            reply_valid_o,
    input  wire logic       reply_ready_i,
    output response_t       reply_o,
    output logic [47:0]     cycles_o,

    // Clearing, an address a cycle.
    input wire logic        clear_tables_i,
    input wire logic        clear_marks_i,
    input wire logic [17:0] clear_address_i,
    input wire logic        recall_i,

    // The table's memory, and its share of the clearing: see cm_table_memory.
    input  wire logic         new_epoch_i,
    output logic              scrubbing_o,
    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i,

    output beat_t      beat_o,
    output entry_e     entry_o,
    output node_t      node_o,
    output logic       stood_twice_o,

    // The move generator.
    input wire ply_t    ply_i,
    input wire height_t height_i,
    input wire state_t  state_i,
    input wire pieces_t pieces_i,
    input wire logic    mover_black_i,
    input wire logic    in_check_i,
    input wire logic    illegal_i,
    input wire logic    insufficient_i,
    input wire logic    has_officers_i,
    input wire logic    cornered_i,
    input wire tier_e   next_tier_i,
    input wire tier_e   later_tier_i,
    input wire played_t played_i,
    input wire played_t undone_i,
    input wire tier_e   tier_i,
    input wire hint_t   hint_i,
    input wire pair_t   first_killer_i,
    output guide_t      guide_o,
    output hint_t       table_hint_o,
    output logic        table_valid_o,
    output classes_t    classes_o,

    // The root filter's answer about the move made at the root, from attack on.
    input wire logic barred_i,

    // The keys and the evaluator.
    input wire logic   stall_i,
    input wire key_t   early_key_i,
    input wire group_keys_t early_group_keys_i,
    input wire key_t   key_i,
    input wire key_extension_t key_extension_i,
    output score_t     correction_o,
    input wire score_t evaluation_i,

    output progress_t progress_o,
    input  wire logic peek_valid_i,
    output logic      peek_ready_o,
    input  wire ply_t peek_ply_i,
    output move_t     peek_move_o
);
  root_t root;
  return_t returned;
  finding_t finding;
  slot_t slot;
  verdict_t verdict;
  score_t bar;
  logic begins_trial, excluded;
  logic [23:0] filled;
  beat_t first_beat;
  logic fetching, fetched, picks_again, store_waits;
  history_t history;
  depth_t child_depth;
  score_t score, early_score;
  ply_t child_line_end, deepest, line_ply;
  logic [47:0] nodes;
  logic [1:0] earlier;
  pair_t [2:0] hints;
  logic search_root, may_stop, stopping, hard_limit, soft_limit, read_line, copying;
  logic scanning, exits_early, hit, reduced, improving, rejected, store;
  logic far_above_beta, stands_pat, passes, prunes, last_move, learn, good, refutes;

  pair_t pair;
  move_t move, best_move;
  level_t level;
  score_t chance;
  logic knows_hint, at_root, rejects, glancing, overlooks;
  assign pair = {played_i.role, played_i.to};
  assign move = to_move(played_i, mover_black_i);
  assign at_root = ply_i == '0;
  assign rejects = entry_o != EntryStay && (illegal_i || searching_o && (excluded || ply_i == 6'd1 && (barred_i || overlooks)));
  assign stood_twice_o = earlier[1];

  // For what must happen once a node.
  always_comb begin
    first_beat = beat_o;
    first_beat.pick = beat_o.pick && !picks_again;
  end

  // The picker looks the hint up while the tag is still being compared.
  assign table_hint_o = entry_o == EntryStay ? root.hint : finding.hint;
  assign knows_hint = entry_o == EntryStay || hit;
  assign table_valid_o = searching_o && node_o.depth > 0 && knows_hint;
  assign guide_o = !searching_o ? '0 : '{
          escapes_first: tunable(tunables_i, TunableEscapesFirst) != 0,
          checks_first: tunable(tunables_i, TunableChecksFirst) != 0,
          early_losing_captures: widen(node_o.depth) > tunable(tunables_i, TunableLosingCaptureDepth),
          queens_only: node_o.depth <= 0 || level.draws_lots,
          hints: hints
      };

  cm_sequencer u_sequencer (
      .clk_i,
      .rst_i,
      .order_i(search_root ? OrderStay : order_i),
      .searching_i(searching_o),
      .at_root_i(at_root),
      .rejects_i(rejects),
      .scanning_i(scanning),
      .stop_i(may_stop && (hard_limit || stop_i)),
      .exits_early_i(exits_early),
      .fetching_i(fetching),
      .fetched_i(fetched),
      .returns_i(ply_i == '1 || far_above_beta || stands_pat),
      .passes_i(passes),
      .no_move_i(next_tier_i == TierExhausted || searching_o && prunes),
      .stall_i,
      .rejected_i(rejected),
      .return_i(returned),
      .copying_i(copying),
      .cut_off_i(node_o.best >= node_o.beta),
      .store_waits_i(store_waits),
      .beat_o,
      .picks_again_o(picks_again),
      .entry_o,
      .stopping_o(stopping),
      .exhausted_o
  );

  cm_node u_node (
      .clk_i, .beat_i(beat_o), .entry_i(entry_o), .tunables_i, .ply_i,
      .searching_i(searching_o),
      .stopping_i(stopping),
      .root_i(root),
      .pair_i(pair),
      .history_i(history),
      .child_depth_i(child_depth),
      .reduced_i(reduced),
      .last_move_i(last_move),
      .in_check_i,
      .key_i,
      .key_extension_i,
      .rejected_i(rejects),
      .table_hint_i(knows_hint ? table_hint_o : '0),
      .slot_i(slot),
      .fetched_i(fetched),
      .early_score_i(early_score),
      .evaluation_i,
      .far_above_beta_i(far_above_beta),
      .begins_trial_i(begins_trial),
      .bar_i(bar),
      .verdict_i(verdict),
      .quiet_i(is_quiet(undone_i)),
      .hint_i,
      .node_o,
      .improving_o(improving),
      .rejected_o(rejected),
      .return_o(returned),
      .learn_o(learn),
      .good_o(good),
      .refutes_o(refutes),
      .child_line_end_o(child_line_end),
      .store_o(store),
      .score_o(score)
  );

  cm_repetition u_repetition (
      .clk_i, .rst_i, .beat_i(first_beat), .entry_i(entry_o), .height_i, .key_i, .recall_i,
      .halfmove_clock_i(state_i.halfmove_clock),
      .node_key_i(node_o.key),
      .clear_i(clear_marks_i),
      .clear_address_i(clear_address_i[12:0]),
      .busy_o(scanning),
      .earlier_o(earlier)
  );

  cm_table #(.TableBits(TableBits)) u_table (
      .clk_i, .rst_i, .beat_i(beat_o), .tunables_i, .ply_i, .node_i(node_o), .early_key_i,
      .new_epoch_i, .scrubbing_o, .to_memory_o, .from_memory_i,
      .memory_bits_i(limits_i.memory_bits),
      .start_search_i(start_i),
      .clear_i(clear_tables_i),
      .clear_address_i(clear_address_i[TableBits-1:0]),
      .probes_i(searching_o && entry_o != EntryStay),
      .picks_again_i(picks_again),
      .returns_i(ply_i == '1 || far_above_beta),
      .fetching_o(fetching),
      .fetched_o(fetched),
      .hit_o(hit),
      .finding_o(finding),
      .slot_o(slot),
      .store_i(store),
      .store_waits_o(store_waits),
      .filled_o(filled)
  );

  cm_early_exit u_early_exit (
      .clk_i, .beat_i(beat_o), .ply_i, .node_i(node_o), .insufficient_i,
      .chance_i(chance),
      .halfmove_clock_i(state_i.halfmove_clock),
      .hit_i(hit),
      .finding_i(finding),
      .plays_by_chance_i(level.draws_lots),
      .repeated_i(earlier[0]),
      .exits_o(exits_early),
      .score_o(early_score)
  );

  cm_pruning u_pruning (
      .clk_i, .beat_i(beat_o), .tunables_i, .ply_i, .node_i(node_o), .next_tier_i, .has_officers_i,
      .cornered_i, .later_tier_i,
      .hit_i(hit),
      .finding_i(finding),
      .improving_i(improving),
      .begins_trial_i(begins_trial),
      .far_above_beta_o(far_above_beta),
      .stands_pat_o(stands_pat),
      .passes_o(passes),
      .prunes_o(prunes),
      .last_move_o(last_move)
  );

  cm_singular u_singular (
      .clk_i, .beat_i(beat_o), .entry_i(entry_o), .tunables_i, .node_i(node_o), .tier_i,
      .searching_i(searching_o),
      .hit_i(hit),
      .finding_i(finding),
      .begins_o(begins_trial),
      .bar_o(bar),
      .excluded_o(excluded),
      .verdict_o(verdict)
  );

  cm_child_depth u_child_depth (
      .clk_i, .beat_i(beat_o), .entry_i(entry_o), .tunables_i, .node_i(node_o), .tier_i,
      .history_i(history),
      .checks_i(in_check_i),
      .depth_o(child_depth),
      .reduced_o(reduced)
  );

  cm_ordering u_ordering (
      .clk_i, .beat_i(beat_o), .entry_i(entry_o), .tunables_i, .ply_i, .node_i(node_o),
      .black_i(mover_black_i),
      .board_black_i(state_i.black),
      .pair_i(pair),
      .first_killer_i,
      .clear_i(clear_tables_i),
      .clear_address_i(clear_address_i[9:0]),
      .learn_i(learn),
      .good_i(good),
      .refutes_i(refutes),
      .history_o(history),
      .hints_o(hints),
      .classes_o
  );

  cm_correction #(.TableBits(TableBits)) u_correction (
      .clk_i, .beat_i(beat_o), .entry_i(entry_o), .tunables_i, .ply_i, .node_i(node_o),
      .clear_address_i, .correction_o,
      .searching_i(searching_o),
      .clear_i(clear_tables_i),
      .early_keys_i(early_group_keys_i),
      .black_i(state_i.black),
      .learn_i(store && !store_waits)
  );

  cm_lines u_lines (
      .clk_i, .ply_i, .peek_valid_i, .peek_ready_o, .peek_ply_i,
      .copy_i(beat_o.copy),
      .first_i(move),
      .end_i(child_line_end),
      .copying_o(copying),
      .report_i(read_line),
      .report_ply_i(line_ply),
      .move_o(peek_move_o)
  );

  logic enters, root_reply_valid, line_reply_valid;
  response_t root_reply, line_reply;
  assign enters = searching_o && first_beat.pick && entry_o != EntryStay && !rejects;
  assign reply_valid_o = root_reply_valid || line_reply_valid;
  assign reply_o = root_reply_valid ? root_reply : line_reply;
  always_ff @(posedge clk_i) if (!rst_i && searching_o) assert (!(root_reply_valid && line_reply_valid));

  cm_root_reporter u_root_reporter (
      .clk_i, .rst_i, .beat_i(beat_o), .entry_i(entry_o), .ply_i, .reply_ready_i,
      .asked_i(reports_root_moves_i),
      .move_i(move),
      .moves_i(node_o.moves),
      .node_i(enters),
      .nodes_i(nodes),
      .reply_valid_o(root_reply_valid),
      .reply_o(root_reply)
  );

  cm_clock u_clock (
      .clk_i, .limits_i, .ply_i, .cycles_o,
      .start_i(start_i || rst_i),
      .running_i(searching_o),
      .node_i(enters),
      .nodes_o(nodes),
      .deepest_o(deepest),
      .hard_limit_o(hard_limit),
      .soft_limit_o(soft_limit)
  );

  cm_skill u_skill (
      .clk_i, .limits_i, .start_i, .pieces_i, .key_i,
      .best_i(best_move),
      .score_i(progress_o.score),
      .glancing_i(glancing),
      .level_o(level),
      .beat_i(beat_o),
      .move_i(move),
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
      .busy_o(searching_o),
      .search_o(search_root),
      .root_o(root),
      .may_stop_o(may_stop),
      .idle_i(beat_o.idle),
      .stopped_i(stopping),
      .node_i(node_o),
      .score_i(score),
      .new_line_i(beat_o.copy && !copying && at_root),
      .first_move_i(move),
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
