// The chess core, with probes for the cycle profile, the lockstep tests and the web page's inside
// view. The probes only watch.
`default_nettype none

module cm_chess_probed
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
  import cm_memory_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    input  wire logic     request_valid_i,
    output logic          request_ready_o,
    input  wire request_t request_i,
    output logic          response_valid_o,
    input  wire logic     response_ready_i,
    output response_t     response_o,

    output progress_t       progress_o,
    input  wire logic       peek_valid_i,
    output logic            peek_ready_o,
    input  wire logic [5:0] peek_ply_i,
    output move_t           peek_move_o,

    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i,

    // The beats that do work in this cycle. With one search that is one at most, or else idle.
    output beat_t       beat_o,
    // What the last cycle was spent on, for the profile: the task of the lap in make or attack, or why the ring stands still.
    output logic [3:0]  spent_o,
    // While watch_i is high, the rest describe each node in the cycle after it is counted.
    input  wire logic   watch_i,
    output logic        visited_o,
    output pieces_t     pieces_o,
    output state_t      state_o,
    output key_t        key_o,
    output ply_t        ply_o,
    output logic [7:0]  depth_o,
    output score_t      alpha_o,
    output score_t      beta_o,

    // While look_i is high, these follow the main search's signals, turned to White's view.
    input  wire logic    look_i,
    output plane_t [3:0] look_planes_o,
    output logic         look_black_o,
    output plane_t [5:0] look_attacks_o,
    output plane_t       look_guarded_o,
    output logic         look_in_check_o,
    output logic         look_illegal_o,
    output logic         look_descended_o,
    output plane_t [5:0] look_remaining_o,
    output tier_e        look_bid_tier_o,
    output square_t      look_bid_square_o,
    output tier_e        look_next_tier_o,
    output role_t        look_next_role_o,
    output square_t      look_next_square_o,
    output move_t        look_played_o,
    output ply_t         look_ply_o,
    output logic [7:0]   look_depth_o,
    output score_t       look_alpha_o,
    output score_t       look_beta_o,
    output score_t       look_evaluation_o,
    output score_t       look_score_o,
    output logic [47:0]  look_nodes_o,
    // The cells still bidding for the best capture, one bit of each cell's value, and its worth.
    output plane_t       look_bidders_o,
    output plane_t       look_value_bit_o,
    output logic [7:0]   look_value_worth_o,
    output logic [7:0]   look_value_offset_o,
    // The stack's frame at a ply below the present one.
    input  wire ply_t    frame_ply_i,
    output move_t        frame_move_o,
    output logic [7:0]   frame_depth_o,
    output score_t       frame_alpha_o,
    output score_t       frame_beta_o
);
  cm_chess_core_full #(.NetworkWidth(PooledWidth), .Searches(MaxSearches)) u_core (.*);

  always_comb begin
    beat_o = '0;
    {beat_o.leave, beat_o.decide, beat_o.probe, beat_o.pick, beat_o.sort, beat_o.attack, beat_o.make} = u_core.beat[6:0];
    if (u_core.turn.finish) begin
      if (u_core.finishes) beat_o.finish = 1'b1;
      else if (u_core.leave.todo inside {TaskAgain, TaskFetch}) beat_o.retry = 1'b1;
      else beat_o.aim = 1'b1;
    end
    if (beat_o == '0) {beat_o.copy, beat_o.idle} = {u_core.u_search.copying, !u_core.u_search.copying};
  end

  // The tasks keep their numbers.
  typedef enum logic [3:0] {Other, Restore = 4'd8, WrongGuess, Memory, Repetition, Line, Deepening} spent_e;

  spent_e cause_q;
  always_ff @(posedge clk_i) begin
    if (u_core.u_search.awaits_memory) cause_q <= Memory;
    else if (u_core.u_search.scanning) cause_q <= Repetition;
    else cause_q <= u_core.u_search.copying ? Line : Deepening;

    if (!u_core.running) spent_o <= cause_q;
    else if (!u_core.turn.make && !u_core.turn.attack) spent_o <= Other;
    else if (u_core.make.enters || u_core.make.todo inside {TaskWait, TaskFinish}) spent_o <= 4'(u_core.make.todo);
    else spent_o <= u_core.make.restores ? Restore : WrongGuess;
  end

  position_t sorted_q;
  always_ff @(posedge clk_i) begin
    if (watch_i) begin
      if (u_core.beat.sort) sorted_q <= u_core.position;
      visited_o <= u_core.u_search.counts;
      {pieces_o, state_o, key_o, ply_o} <= {sorted_q.pieces, sorted_q.state, u_core.keys.key, u_core.sort.target};
      depth_o <= 8'(u_core.u_search.early_child.depth);
      {alpha_o, beta_o} <= {u_core.u_search.early_child.alpha, u_core.u_search.early_child.beta};
    end
  end

  // The view follows a lap into its child, and back.
  logic made_q, in_child_q, finished_q;
  always_ff @(posedge clk_i) begin
    if (u_core.beat.make || u_core.turn.leave) made_q <= u_core.beat.make;
    if (u_core.beat.sort || u_core.turn.leave) in_child_q <= u_core.beat.sort;
    if (u_core.turn.finish || u_core.turn.leave) finished_q <= u_core.turn.finish;
  end

  function automatic plane_t upright(plane_t plane, logic black);
    return black ? flip(plane) : plane;
  endfunction

  // Latches, so that a simulation which does not look pays nothing.
  pieces_t pieces;
  node_t node;
  logic [$bits(u_core.u_positions.stacked)-1:0] stacked;
  logic child_black;
  always_latch begin
    if (look_i) begin
      look_ply_o = in_child_q ? u_core.sort.target : finished_q ? u_core.make.ply : u_core.ply;
      node = in_child_q ? u_core.u_search.early_child : finished_q ? u_core.u_search.make_frame.node : u_core.current.node;
      {look_depth_o, look_alpha_o, look_beta_o} = {8'(node.depth), node.alpha, node.beta};

      child_black = u_core.state.black;
      stacked = u_core.u_positions.u_stack.u_words.words[{Main, look_ply_o+u_core.base[5:0]}];
      pieces = u_core.pieces;
      look_black_o = child_black;
      if (u_core.searching && !made_q) begin
        {pieces.theirs, pieces.role} = stacked[$bits(stacked)-1-:256];
        pieces.ours = ~of_role(pieces, RoleNone) & ~pieces.theirs;
        look_black_o = u_core.root_black != look_ply_o[0];
      end
      for (int index = 0; index < 3; index++) look_planes_o[index] = upright(pieces.role[index], look_black_o);
      look_planes_o[3] = look_black_o ? flip(pieces.ours) : pieces.theirs;

      look_attacks_o[0] = upright(u_core.attacks.pawn_east | u_core.attacks.pawn_west, child_black);
      look_attacks_o[1] = upright(u_core.attacks.knight, child_black);
      look_attacks_o[2] = upright(u_core.attacks.bishop, child_black);
      look_attacks_o[3] = upright(u_core.attacks.rook_files | u_core.attacks.rook_ranks, child_black);
      look_attacks_o[4] = upright(u_core.attacks.queen, child_black);
      look_attacks_o[5] = upright(u_core.attacks.king, child_black);
      look_guarded_o = upright(u_core.attacks.guarded, child_black);
      look_in_check_o = u_core.in_check;
      look_illegal_o = u_core.facts.illegal;
      look_descended_o = look_ply_o == u_core.leave.target;

      for (int index = 0; index < 6; index++) begin
        look_remaining_o[index] = upright(u_core.u_picker.remaining_q.by_role[index], child_black);
      end
      look_bid_tier_o = u_core.u_picker.choice_q.tier;
      look_bid_square_o = flip_if(child_black, u_core.u_picker.choice_q.hint.pair.to);
      look_next_tier_o = u_core.tier;
      look_next_role_o = u_core.u_picker.aim_q.cursor.next.played.role;
      look_next_square_o = flip_if(child_black, u_core.u_picker.aim_q.cursor.next.played.to);
      look_played_o = u_core.motion.played == '0 ? '0 : to_move(u_core.motion.played, u_core.motion.black);

      look_evaluation_o = u_core.u_search.child.evaluation;
      look_score_o = u_core.u_search.score;
      look_nodes_o = u_core.u_search.nodes;

      look_bidders_o = upright(u_core.capture_targets, look_black_o);
      look_value_bit_o = upright(u_core.u_best_capture.bit_q, look_black_o);
      look_value_worth_o = u_core.u_best_capture.narrowing_q ? 8'(u_core.u_best_capture.asking_q) : '0;
      look_value_offset_o = 8'(u_core.u_best_capture.Offset);
    end
  end

  frame_t frame;
  always_latch begin
    if (look_i) begin
      // A node goes onto the stack only when its child stays.
      frame = u_core.u_search.u_node.u_frames.u_words.words[{Main, frame_ply_i}];
      if (in_child_q && frame_ply_i == u_core.sort.ply) frame = u_core.u_search.sort_frame;
      frame_move_o = frame.pick.played == '0 ? '0 : to_move(frame.pick.played, u_core.root_black != frame_ply_i[0]);
      {frame_depth_o, frame_alpha_o, frame_beta_o} = {8'(frame.node.depth), frame.node.alpha, frame.node.beta};
    end
  end
endmodule

`default_nettype wire
