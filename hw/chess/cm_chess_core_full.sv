// The chess core: rules, evaluation and the whole search behind one command port.
`default_nettype none

module cm_chess_core_full
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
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
    parameter bit ScoreForWhite = 1'b1,
    // The most searches that can run at once, 1 to 4. The register Searches says how many do.
    parameter int Searches = 1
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
  if (Searches < 1 || Searches > MaxSearches) begin : g_bad_searches
    $error("Searches must be from 1 to 4");
  end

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
  task_e order;
  row_t counted;
  homes_t homes;
  logic [3:0] sound_rights;
  logic [1:0] can_mate;
  state_t setup_state, new_state;
  plane_t targets, capture_targets;
  logic [47:0] register_value, cycles, count;
  logic [7:0] capture_gain;
  logic register_exists, register_fits, setting_up, position_sound, setup_done, turn_board;
  logic walking, counting, walk_succeeded, drop_en_passant, finding_capture, counting_material;
  logic walks, keeps;

  // The ring.
  beats_t turn, beat;
  lap_t make, sort, probe, leave, next;
  place_t source;
  height_t base, height;
  ply_t ply;
  search_t last_search;
  task_e leave_task, parent_task;
  logic hold, running, idle, searching, fetches_next, descends, finishes, pops, parent_rests;

  // The positions and their moves.
  position_t before_move, position;
  pieces_t pieces;
  state_t state;
  shelving_t shelving;
  undo_t undo;
  motion_t coming, motion;
  attacks_t attacks;
  wing_t [1:0] wings;
  facts_t facts;
  cursor_t last_cursor, cursor;
  tier_e tier;
  logic root_black, undo_short, in_check, views, view_black;

  // The search and the evaluation.
  frame_t current;
  guide_t guide;
  hint_t table_hint;
  classes_t classes;
  feed_t feed;
  neuron_feed_t neuron_feed;
  keys_t early_keys, keys, current_keys;
  score_t correction, evaluation;
  progress_t progress;
  move_t root_move;
  logic memory_busy, stood_twice, table_valid, barred;

  assign {pieces, state} = {position.pieces, position.state};
  assign ply = leave.ply;
  assign height = base + 11'(ply);

  logic working, worked_q;
  assign working = clearing != '0 || memory_busy || setting_up || walking || finding_capture ||
      counting_material || searching || progress.searching;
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
      .illegal_i(facts.illegal),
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

  cm_answers #(.TableBits(TableBits), .NetworkWidth(NetworkWidth), .Searches(Searches)) u_answers (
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
      .key_i(keys.key),
      .undo_i(undo),
      .ply_i(ply),
      .height_i(height),
      .in_check_i(in_check),
      .insufficient_i(facts.insufficient),
      .stood_twice_i(stood_twice),
      .evaluation_i(current.node.evaluation),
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

  cm_sweeper #(.TableBits(TableBits), .Searches(Searches)) u_sweeper (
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
      .turn_o(turn_board),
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
      .idle_i(idle),
      .ply_i(ply),
      .moves_i(current.node.moves),
      .has_move_i(current.cursor.next.tier != TierExhausted),
      .sees_i(walks),
      .played_i(motion.played),
      .keeps_o(keeps),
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
  assign root_move = to_move(motion.played, motion.black);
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

  cm_ring u_ring (
      .clk_i, .rst_i,
      .hold_i(hold),
      .running_o(running),
      .turn_o(turn),
      .beat_o(beat),
      .fetches_next_o(fetches_next),
      .idle_o(idle),
      .launch_i(search),
      .last_search_i(last_search),
      .searching_o(searching),
      .order_i(order),
      .commit_i(commit),
      .recall_i(recall),
      .settle_i(setup),
      .base_o(base),
      .make_o(make),
      .sort_o(sort),
      .probe_o(probe),
      .leave_o(leave),
      .descends_i(descends),
      .leave_task_i(leave_task),
      .finishes_o(finishes),
      .pops_o(pops),
      .parent_rests_i(parent_rests),
      .parent_task_i(parent_task),
      .next_o(next),
      .source_o(source)
  );

  cm_positions #(.Searches(Searches)) u_positions (
      .clk_i,
      .turn_i(turn),
      .beat_i(beat),
      .idle_i(idle),
      .searching_i(searching),
      .base_i(base),
      .make_i(make),
      .sort_i(sort),
      .probe_i(probe),
      .leave_i(leave),
      .source_i(source),
      .motion_i(motion),
      .erase_i(erase),
      .load_i(load[3:0]),
      .plane_i(plane),
      .settle_i(setup),
      .turn_board_i(turn_board),
      .set_state_i(setup_done || drop_en_passant),
      .state_i(new_state),
      .counted_i(counted.role),
      .homes_i(homes),
      .shelving_o(shelving),
      .before_o(before_move),
      .position_o(position),
      .root_black_o(root_black),
      .read_log_i(request.opcode == OpReadLog),
      .log_index_i(request.arg[10:0]),
      .undo_o(undo),
      .undo_short_o(undo_short)
  );

  cm_attack_array u_array (
      .clk_i, .exchange_i(beat.attack), .pieces_i(pieces), .attacks_o(attacks), .in_check_o(in_check)
  );

  cm_castling u_castling (
      .clk_i, .exchange_i(beat.attack), .pieces_i(pieces), .state_i(state), .homes_i(homes), .wings_o(wings)
  );

  cm_picker #(.Searches(Searches)) u_picker (
      .clk_i,
      .running_i(running),
      .beat_i(beat),
      .make_i(make),
      .sort_i(sort),
      .homes_i(homes),
      .before_i(before_move),
      .cursor_i(last_cursor),
      .position_i(position),
      .attacks_i(attacks),
      .wings_i(wings),
      .in_check_i(in_check),
      .guide_i(guide),
      .table_hint_i(table_hint),
      .table_valid_i(table_valid),
      .facts_o(facts),
      .views_o(views),
      .view_black_o(view_black),
      .classes_i(classes),
      .tier_o(tier),
      .cursor_o(cursor)
  );

  cm_row_feeder #(.Searches(Searches)) u_row_feeder (
      .clk_i,
      .turn_i(turn),
      .base_i(base),
      .make_i(make),
      .follow_i(!counting),
      .undo_i(undo),
      .undo_short_i(undo_short),
      .next_i(next),
      .source_i(source),
      .coming_i(coming),
      .clear_i(setup),
      .counted_i(counted),
      .motion_o(motion),
      .feed_o(feed),
      .neurons_o(neuron_feed)
  );

  cm_keys #(.Searches(Searches)) u_keys (
      .clk_i,
      .turn_i(turn),
      .feed_i(feed),
      .shelving_i(shelving),
      .state_i(state),
      .current_i({probe.search, probe.ply + base[5:0]}),
      .early_o(early_keys),
      .keys_o(keys),
      .current_o(current_keys)
  );

  cm_evaluator #(.NetworkWidth(NetworkWidth), .Searches(Searches)) u_evaluator (
      .clk_i,
      .beat_i(beat),
      .score_i(searching || request.opcode == OpEvaluate),
      .write_i(weight),
      .feed_i(feed),
      .neurons_i(neuron_feed),
      .shelving_i(shelving),
      .position_i(position),
      .tunables_i(tunables),
      .correction_i(correction),
      .evaluation_o(evaluation)
  );

  logic root_black_q;
  always_ff @(posedge clk_i) if (search || rst_i) root_black_q <= !rst_i && root_black;

  always_comb begin
    progress_o = progress;
    if (ScoreForWhite && root_black_q) progress_o.score = -progress.score;
  end

  cm_search #(.TableBits(TableBits), .Searches(Searches)) u_search (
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
      .reply_valid_o(search_reply_valid),
      .reply_ready_i(search_reply_ready),
      .reply_o(search_reply),
      .cycles_o(cycles),
      .clear_tables_i(clearing[0]),
      .clear_marks_i(clearing[1]),
      .clear_address_i(clear_address),
      .commit_i(commit),
      .new_epoch_i(sweep[0]),
      .memory_busy_o(memory_busy),
      .hold_o(hold),
      .last_search_o(last_search),
      .running_i(running),
      .searching_i(searching),
      .turn_i(turn),
      .beat_i(beat),
      .fetches_next_i(fetches_next),
      .base_i(base),
      .make_i(make),
      .sort_i(sort),
      .probe_i(probe),
      .leave_i(leave),
      .descends_o(descends),
      .leave_task_o(leave_task),
      .finishes_i(finishes),
      .pops_i(pops),
      .parent_rests_o(parent_rests),
      .parent_task_o(parent_task),
      .walks_o(walks),
      .keeps_i(keeps),
      .current_o(current),
      .stood_twice_o(stood_twice),
      .root_black_i(root_black),
      .coming_o(coming),
      .motion_i(motion),
      .position_i(position),
      .in_check_i(in_check),
      .facts_i(facts),
      .last_cursor_o(last_cursor),
      .guide_o(guide),
      .table_hint_o(table_hint),
      .table_valid_o(table_valid),
      .views_i(views),
      .view_black_i(view_black),
      .classes_o(classes),
      .tier_i(tier),
      .cursor_i(cursor),
      .barred_i(barred),
      .early_keys_i(early_keys),
      .keys_i(keys),
      .current_keys_i(current_keys),
      .correction_o(correction),
      .evaluation_i(evaluation)
  );
endmodule

`default_nettype wire
