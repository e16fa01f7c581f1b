// The chess core: rules, evaluation and the whole search behind one command port.
`default_nettype none

module cm_chess_core_full
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_arbiter_pkg::*;
  import cm_search_pkg::*;
  import cm_walk_pkg::*;
  import cm_memory_pkg::*;
#(
    // The table on the chip has 2**TableBits entries of 54 bits; 8 to 18.
    parameter int TableBits = 13,
    // Hidden neurons for each perspective: 8, 16, 32, 64 or 128. cm_network says what they cost.
    // The core starts with the widest of three networks that fits: 128, 32 or 8.
    parameter int NetworkWidth = 32,
    // The score in progress_o is White's, as a display shows it. With 0 it is the mover's.
    parameter bit ScoreForWhite = 1'b1
) (
    input wire logic clk_i,
    // Synchronous. After it the core clears its tables, and is not ready until then.
    input wire logic rst_i,

    // Requests, one at a time: ready stays low until the last response has been taken, and never
    // depends on valid. A request that waits ends a running search or perft.
    input  wire logic     request_valid_i,
    output logic          request_ready_o,
    input  wire request_t request_i,

    // Responses, from a register that holds until it is taken.
    output logic      response_valid_o,
    input  wire logic response_ready_i,
    output response_t response_o,

    // A window on the search, which never delays it. progress_o describes the root's best line.
    // One cycle after peek_valid_i and peek_ready_o are both high, peek_move_o is that line's move
    // at peek_ply_i.
    output progress_t       progress_o,
    input  wire logic       peek_valid_i,
    output logic            peek_ready_o,
    input  wire logic [5:0] peek_ply_i,
    output move_t           peek_move_o,

    // The table's second level, or all zeros for none. Its timing changes cycles, and never a result.
    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i
);
  // Commands.
  request_t request;
  response_t answer, search_reply;
  weight_write_t weight;
  walk_e walk;
  plane_t plane;
  logic [4:0] load;
  logic [2:0] sweep, clearing;
  logic [17:0] clear_address;
  logic waiting, busy, select_register, write_register, erase, setup, restart, commit, recall;
  logic find_capture, count_material, search, filter_move, search_reply_valid, search_reply_ready;

  // Their helpers.
  tunables_t tunables;
  limits_t limits;
  order_e order;
  row_t counted;
  homes_t homes;
  logic [3:0] sound_rights;
  logic [1:0] can_mate;
  state_t setup_state, new_state;
  plane_t targets, capture_targets;
  logic [47:0] register_value, cycles, count;
  logic [7:0] capture_gain;
  logic register_exists, register_fits, setting_up, position_sound, setup_done, turn;
  logic walking, counting, walk_succeeded, drop_en_passant, finding_capture, counting_material;

  // The move generator.
  pieces_t pieces;
  state_t state;
  attacks_t attacks;
  undo_t undo;
  ply_t ply;
  height_t height;
  played_t next, played;
  short_t shorts;
  tier_e next_tier, later_tier, tier;
  hint_t hint;
  pair_t first_killer;
  logic [7:0] phase;
  logic mover_black, in_check, illegal, insufficient, has_officers, cornered;

  // The search and the evaluation.
  beat_t beat;
  entry_e entry;
  node_t node;
  guide_t guide;
  hint_t table_hint;
  classes_t classes;
  row_t removed, added;
  key_t early_key, key;
  key_extension_t key_extension;
  group_keys_t early_group_keys;
  logic scrubbing;
  score_t correction, evaluation;
  progress_t progress;
  move_t root_move;
  logic searching, exhausted, stood_twice, table_valid, barred, stall, read_rows, apply_rows;

  logic working, worked_q;
  assign working = clearing != '0 || scrubbing || setting_up || walking || finding_capture ||
      counting_material || searching;
  // An answer trails its sources by a cycle.
  assign busy = working || worked_q;
  always_ff @(posedge clk_i) worked_q <= working;

  cm_commands #(.NetworkWidth(NetworkWidth)) u_commands (
      .clk_i, .rst_i, .request_valid_i, .request_ready_o, .request_i,
      .response_valid_o, .response_ready_i, .response_o,
      .request_o(request),
      .waiting_o(waiting),
      .answer_i(answer),
      .busy_i(busy),
      .ply_i(ply),
      .height_i(height),
      .register_exists_i(register_exists),
      .register_fits_i(register_fits),
      .position_sound_i(position_sound),
      .illegal_i(illegal),
      .walk_succeeded_i(walk_succeeded),
      .select_register_o(select_register),
      .write_register_o(write_register),
      .weight_o(weight),
      .erase_o(erase),
      .load_o(load),
      .plane_o(plane),
      .setup_o(setup),
      .walk_o(walk),
      .restart_o(restart),
      .commit_o(commit),
      .recall_o(recall),
      .find_capture_o(find_capture),
      .count_material_o(count_material),
      .search_o(search),
      .filter_move_o(filter_move),
      .sweep_o(sweep),
      .search_reply_valid_i(search_reply_valid),
      .search_reply_ready_o(search_reply_ready),
      .search_reply_i(search_reply)
  );

  cm_answers #(.TableBits(TableBits), .NetworkWidth(NetworkWidth)) u_answers (
      .clk_i,
      .enable_i(!working && !request_ready_o),
      .request_i(request),
      .memory_bits_i(from_memory_i.bits),
      .memory_failed_i(from_memory_i.failed),
      .register_i(register_value),
      .pieces_i(pieces),
      .state_i(state),
      .homes_i(homes),
      .can_mate_i(can_mate),
      .key_i(key),
      .undo_i(undo),
      .ply_i(ply),
      .height_i(height),
      .in_check_i(in_check),
      .insufficient_i(insufficient),
      .stood_twice_i(stood_twice),
      .evaluation_i(node.evaluation),
      .walk_succeeded_i(walk_succeeded),
      .count_i(count),
      .targets_i(targets),
      .capture_targets_i(capture_targets),
      .capture_gain_i(capture_gain),
      .answer_o(answer)
  );

  cm_registers u_registers (
      .clk_i, .rst_i,
      .select_i(select_register),
      .address_i(request.arg),
      .value_i(request.data),
      .write_i(write_register),
      .exists_o(register_exists),
      .fits_o(register_fits),
      .value_o(register_value),
      .cycles_i(cycles),
      .limits_o(limits),
      .tunables_o(tunables)
  );

  cm_sweeper #(.TableBits(TableBits)) u_sweeper (
      .clk_i, .rst_i, .start_i(sweep), .clearing_o(clearing), .address_o(clear_address)
  );

  cm_setup u_setup (
      .clk_i, .rst_i,
      .start_i(setup),
      .wanted_i(request.arg),
      .busy_o(setting_up),
      .sound_o(position_sound),
      .pieces_i(pieces),
      .counted_o(counted),
      .rights_i(sound_rights),
      .finish_o(setup_done),
      .turn_o(turn),
      .state_o(setup_state)
  );

  cm_homes u_homes (
      .clk_i,
      .erase_i(erase),
      .load_i(load[CastlingPlane]),
      .plane_i(request.data),
      .start_i(setup),
      .counted_i(counted),
      .homes_o(homes),
      .rights_o(sound_rights)
  );

  cm_walker u_walker (
      .clk_i, .rst_i,
      .walk_i(walk),
      .argument_i(request.arg),
      .restart_i(restart),
      .stop_i(waiting),
      .busy_o(walking),
      .counting_o(counting),
      .succeeded_o(walk_succeeded),
      .count_o(count),
      .targets_o(targets),
      .order_o(order),
      .idle_i(beat.idle),
      .exhausted_i(exhausted),
      .ply_i(ply),
      .moves_i(node.moves),
      .played_i(played),
      .state_i(state),
      .drop_en_passant_o(drop_en_passant)
  );

  cm_best_capture u_best_capture (
      .clk_i, .rst_i,
      .start_i(find_capture),
      .pieces_i(pieces),
      .attacks_i(attacks),
      .busy_o(finding_capture),
      .winners_o(capture_targets),
      .gain_o(capture_gain)
  );

  cm_mating_material u_mating_material (
      .clk_i, .rst_i,
      .start_i(count_material),
      .pieces_i(pieces),
      .black_i(state.black),
      .busy_o(counting_material),
      .can_mate_o(can_mate)
  );

  // The root filter tells promotions apart by the low two bits of their role.
  assign root_move = to_move(played, mover_black);
  cm_ram #(.Width(1), .AddressBits(14)) u_root_filter (
      .clk_i,
      .write_i(clearing[2] || filter_move),
      .write_address_i(filter_move ? request.arg[13:0] : clear_address[13:0]),
      .write_data_i(request.opcode != OpNewGame && !request.data[0]),
      .read_i(beat.make),
      .read_address_i(root_move[13:0]),
      .read_data_o(barred)
  );

  always_comb begin
    new_state = setup_done ? setup_state : state;
    if (drop_en_passant) {new_state.en_passant, new_state.en_passant_file} = '0;
  end

  cm_move_generator_full u_generator (
      .clk_i,
      .beat_i(beat),
      .entry_i(entry),
      .erase_i(erase),
      .load_i(load[3:0]),
      .plane_i(plane),
      .settle_i(setup),
      .turn_i(turn),
      .set_state_i(setup_done || drop_en_passant),
      .state_i(new_state),
      .counted_i(counted.role),
      .homes_i(homes),
      .commit_i(commit),
      .recall_i(recall),
      .read_log_i(request.opcode == OpReadLog),
      .log_index_i(request.arg[10:0]),
      .undo_o(undo),
      .ply_o(ply),
      .height_o(height),
      .guide_i(guide),
      .table_hint_i(table_hint),
      .table_valid_i(table_valid),
      .classes_i(classes),
      .mover_black_o(mover_black),
      .pieces_o(pieces),
      .state_o(state),
      .phase_o(phase),
      .attacks_o(attacks),
      .in_check_o(in_check),
      .illegal_o(illegal),
      .insufficient_o(insufficient),
      .has_officers_o(has_officers),
      .cornered_o(cornered),
      .next_tier_o(next_tier),
      .later_tier_o(later_tier),
      .next_o(next),
      .played_o(played),
      .tier_o(tier),
      .hint_o(hint),
      .first_killer_o(first_killer),
      .short_o(shorts)
  );

  cm_row_feeder u_row_feeder (
      .clk_i, .rst_i,
      .beat_i(beat),
      .entry_i(entry),
      .black_i(state.black),
      .next_i(next),
      .played_i(played),
      .undo_i(undo),
      .short_i(shorts),
      .counted_i(counted),
      .stall_o(stall),
      .read_o(read_rows),
      .removed_o(removed),
      .added_o(added),
      .apply_o(apply_rows)
  );

  cm_keys u_keys (
      .clk_i,
      .clear_i(setup),
      .read_i(read_rows),
      .removed_i(removed),
      .added_i(added),
      .apply_i(apply_rows),
      .state_i(state),
      .early_key_o(early_key),
      .early_group_keys_o(early_group_keys),
      .key_o(key),
      .extension_o(key_extension)
  );

  cm_evaluator #(.NetworkWidth(NetworkWidth)) u_evaluator (
      .clk_i,
      .beat_i(beat),
      .follow_i(!counting),
      .score_i(searching || request.opcode == OpEvaluate),
      .write_i(weight),
      .clear_i(setup),
      .read_i(read_rows),
      .removed_i(removed),
      .added_i(added),
      .apply_i(apply_rows),
      .pieces_i(pieces),
      .phase_i(phase),
      .black_i(state.black),
      .halfmove_clock_i(state.halfmove_clock),
      .tunables_i(tunables),
      .correction_i(correction),
      .evaluation_o(evaluation)
  );

  logic root_black_q;
  always_ff @(posedge clk_i) if (search || rst_i) root_black_q <= !rst_i && state.black;

  always_comb begin
    progress_o = progress;
    if (ScoreForWhite && root_black_q) progress_o.score = -progress.score;
  end

  cm_search #(.TableBits(TableBits)) u_search (
      .clk_i, .rst_i, .peek_valid_i, .peek_ready_o, .peek_ply_i, .peek_move_o,
      .to_memory_o, .from_memory_i,
      .progress_o(progress),
      .tunables_i(tunables),
      .limits_i(limits),
      .start_i(search),
      .first_depth_i(request.arg[5:0]),
      .last_depth_i(request.arg[13:8]),
      .reports_fill_i((request.arg[7:0] & ReportFill) != '0),
      .reports_root_moves_i((request.arg[7:0] & ReportRootMoves) != '0),
      .stop_i(waiting),
      .searching_o(searching),
      .order_i(order),
      .exhausted_o(exhausted),
      .reply_valid_o(search_reply_valid),
      .reply_ready_i(search_reply_ready),
      .reply_o(search_reply),
      .cycles_o(cycles),
      .clear_tables_i(clearing[0]),
      .clear_marks_i(clearing[1]),
      .clear_address_i(clear_address),
      .recall_i(recall),
      .new_epoch_i(sweep[0]),
      .scrubbing_o(scrubbing),
      .beat_o(beat),
      .entry_o(entry),
      .node_o(node),
      .stood_twice_o(stood_twice),
      .ply_i(ply),
      .height_i(height),
      .state_i(state),
      .pieces_i(pieces),
      .mover_black_i(mover_black),
      .in_check_i(in_check),
      .illegal_i(illegal),
      .insufficient_i(insufficient),
      .has_officers_i(has_officers),
      .cornered_i(cornered),
      .next_tier_i(next_tier),
      .later_tier_i(later_tier),
      .played_i(played),
      .undone_i(undo.played),
      .tier_i(tier),
      .hint_i(hint),
      .first_killer_i(first_killer),
      .guide_o(guide),
      .table_hint_o(table_hint),
      .table_valid_o(table_valid),
      .classes_o(classes),
      .barred_i(barred),
      .stall_i(stall),
      .early_key_i(early_key),
      .early_group_keys_i(early_group_keys),
      .key_i(key),
      .key_extension_i(key_extension),
      .correction_o(correction),
      .evaluation_i(evaluation)
  );
endmodule

`default_nettype wire
