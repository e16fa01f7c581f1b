// The chess core, with probes for the cycle profile, the lockstep tests and the web page's inside
// view. The probes only watch.
`default_nettype none

module cm_chess_probed
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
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

    output beat_t       beat_o,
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

    // While look_i is high, these follow the core's signals, turned to White's view.
    input  wire logic    look_i,
    output plane_t [3:0] look_planes_o,
    output logic         look_black_o,
    output plane_t [5:0] look_attacks_o,
    output plane_t       look_guarded_o,
    output logic         look_in_check_o,
    output logic         look_illegal_o,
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
  cm_chess_core_full #(.NetworkWidth(PooledWidth)) u_core (.*);

  assign beat_o = u_core.beat;

  always_ff @(posedge clk_i) begin
    if (watch_i) begin
      visited_o <= u_core.u_search.u_clock.node_i;
      {pieces_o, state_o, key_o, ply_o} <= {u_core.pieces, u_core.state, u_core.node.key, u_core.ply};
      {depth_o, alpha_o, beta_o} <= {8'(u_core.node.depth), u_core.node.alpha, u_core.node.beta};
    end
  end

  function automatic plane_t upright(plane_t plane, logic black);
    return black ? flip(plane) : plane;
  endfunction

  // Latches, so that a simulation which does not look pays nothing.
  always_latch begin
    if (look_i) begin
      look_black_o = u_core.state.black;
      for (int index = 0; index < 3; index++) begin
        look_planes_o[index] = upright(u_core.pieces.role[index], look_black_o);
      end
      look_planes_o[3] = look_black_o ? flip(u_core.pieces.ours) : u_core.pieces.theirs;

      look_attacks_o[0] = upright(u_core.attacks.pawn_east | u_core.attacks.pawn_west, look_black_o);
      look_attacks_o[1] = upright(u_core.attacks.knight, look_black_o);
      look_attacks_o[2] = upright(u_core.attacks.bishop, look_black_o);
      look_attacks_o[3] = upright(u_core.attacks.rook_files | u_core.attacks.rook_ranks, look_black_o);
      look_attacks_o[4] = upright(u_core.attacks.queen, look_black_o);
      look_attacks_o[5] = upright(u_core.attacks.king, look_black_o);
      look_guarded_o = upright(u_core.attacks.guarded, look_black_o);
      look_in_check_o = u_core.in_check;
      look_illegal_o = u_core.illegal;

      for (int index = 0; index < 6; index++) begin
        look_remaining_o[index] =
            upright(u_core.u_generator.u_picker.remaining_q.by_role[index], u_core.mover_black);
      end
      look_bid_tier_o = u_core.u_generator.u_picker.choice_q.tier;
      look_bid_square_o = flip_if(u_core.mover_black, u_core.u_generator.u_picker.choice_q.hint.pair.to);
      look_next_tier_o = u_core.next_tier;
      look_next_role_o = u_core.next.role;
      look_next_square_o = flip_if(u_core.mover_black, u_core.next.to);
      look_played_o = u_core.played == '0 ? '0 : to_move(u_core.played, u_core.mover_black);

      look_ply_o = u_core.ply;
      look_depth_o = 8'(u_core.node.depth);
      look_alpha_o = u_core.node.alpha;
      look_beta_o = u_core.node.beta;
      look_evaluation_o = u_core.node.evaluation;
      look_score_o = u_core.u_search.score;
      look_nodes_o = u_core.u_search.nodes;

      look_bidders_o = upright(u_core.capture_targets, look_black_o);
      look_value_bit_o = upright(u_core.u_best_capture.bit_q, look_black_o);
      look_value_worth_o = u_core.u_best_capture.narrowing_q ? 8'(u_core.u_best_capture.asking_q) : '0;
      look_value_offset_o = 8'(u_core.u_best_capture.Offset);
    end
  end

  undo_t made;
  cm_search_pkg::node_t frame;
  always_latch begin
    if (look_i) begin
      made = $bits(undo_t)'(u_core.u_generator.u_undo.words[u_core.height-11'(u_core.ply)+11'(frame_ply_i)]);
      frame = u_core.u_search.u_node.u_frames.u_frames.words[frame_ply_i];
      frame_move_o = made.played == '0 ? '0 : to_move(made.played, made.state.black);
      frame_depth_o = 8'(frame.depth);
      frame_alpha_o = frame.alpha;
      frame_beta_o = frame.beta;
    end
  end
endmodule

`default_nettype wire
