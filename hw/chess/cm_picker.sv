// Hands out a node's moves, the most promising first. A pair being played is struck from the planes of
// remaining moves, so none comes twice. The next pair is picked while the current move is being
// made and waits in the frame, so that after a child returns only its aggressor is left to find.
`default_nettype none

module cm_picker
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_moves_pkg::*;
  import cm_arbiter_pkg::*;
(
    input wire logic clk_i,

    input wire beat_t  beat_i,
    input wire entry_e entry_i,
    input wire ply_t   ply_i,

    input wire pieces_t  pieces_i,
    input wire state_t   state_i,
    input wire attacks_t attacks_i,
    input wire logic     in_check_i,
    // Read in leave.
    input wire played_t  undone_i,

    // The hints, escapes_first and checks_first are read in sort, the rest in pick.
    input wire guide_t   guide_i,
    input wire hint_t    table_hint_i,
    input wire logic     table_valid_i,
    // Those of the side whose moves remain.
    input wire classes_t classes_i,

    // The next move, in aim and decide, without its origin and promotion. In attack the tier is
    // that of the move after the one just made.
    output tier_e   next_tier_o,
    output played_t next_o,

    // The current move: from make until the child's first, and again after leave.
    output played_t played_o,
    output tier_e   tier_o,
    output hint_t   hint_o,
    output pair_t   first_killer_o
);
  typedef struct packed {
    guide_t     guide;
    choice_t    next;
    // What stands on its target.
    role_t      victim;
    logic       own_corner;
    logic       passed_square;
    // The pair's pieces up to this one have moved.
    logic       started;
    square_t    done;
    logic [1:0] promotion;
    tier_e      tier;
    logic       lowest_first;
  } cursor_t;

  localparam logic [3:0][2:0] Promotions = {RoleBishop, RoleRook, RoleKnight, RoleQueen};

  targets_t remaining_q, parent_remaining;
  cursor_t cursor_q, parent_cursor;
  played_t played_q;
  // Found again before each pick, which is cheaper than keeping it in the frame.
  checking_t checking_q;
  // The last of the pair's pieces that will move.
  square_t final_q;
  logic wants_pair_q;
  // Their pieces as the rank was picked; by the time the pair is, a move may have changed them.
  plane_t [2:0] victims_q;
  logic [1:0] own_corners_q;
  logic [3:0] en_passant_q;

  pair_t pair;
  logic promotes_again, pair_ends;
  assign pair = cursor_q.next.hint.pair;
  assign promotes_again = played_q.promotion != RoleNone && !cursor_q.guide.queens_only &&
      cursor_q.promotion != 2'd3;
  assign pair_ends = !promotes_again && played_q.from == final_q;

  always_comb begin
    next_o = '0;
    next_o.to = pair.to;
    next_o.role = pair.role;
    // No other move targets a piece of our own.
    next_o.castles = cursor_q.own_corner;
    next_o.en_passant = pair.role == RolePawn && cursor_q.passed_square;
    next_o.captured = next_o.en_passant ? RolePawn : cursor_q.victim;
  end

  assign next_tier_o = cursor_q.next.tier;
  assign played_o = played_q;
  assign tier_o = cursor_q.tier;
  assign hint_o = {cursor_q.lowest_first, played_q.role, played_q.to};
  assign first_killer_o = cursor_q.guide.hints[0];

  always_ff @(posedge clk_i) begin : pick
    guide_t guide;
    plane_t waiting;
    rank_t [2:0] victims;
    rank_t passed;
    pair_t picked;
    logic advances;
    advances = beat_i.make && entry_i == EntryMove;

    wants_pair_q <= 1'b0;
    if (beat_i.pick || advances && pair_ends) begin
      guide = cursor_q.guide;
      if (beat_i.pick) begin
        guide.early_losing_captures = guide_i.early_losing_captures;
        guide.queens_only = guide_i.queens_only;
      end
      cursor_q.guide <= guide;
      cursor_q.next <= best_rank(
          remaining_q, pieces_i, state_i, checking_q, classes_i, guide, table_hint_i,
          beat_i.pick && table_valid_i
      );
      wants_pair_q <= 1'b1;
    end
    if (wants_pair_q) begin
      for (int place = 0; place < 3; place++) victims[place] = rank_of(victims_q[place], pair.to[5:3]);
      passed = 8'(en_passant_q[3] && pair.to[5:3] == 3'd5) << en_passant_q[2:0];
      picked = best_pair(remaining_q, checking_q, classes_i, cursor_q.guide, cursor_q.next, victims, passed);
      cursor_q.next.hint.pair <= picked;
      cursor_q.victim <= role_on(victims, picked.to[2:0]);
      cursor_q.own_corner <= cursor_q.next.tier != TierExhausted &&
          (picked.to == A1 && own_corners_q[1] || picked.to == H1 && own_corners_q[0]);
      cursor_q.passed_square <= passed[picked.to[2:0]];
    end
    if (beat_i.pick || beat_i.make) begin
      for (int place = 0; place < 3; place++) victims_q[place] <= pieces_i.role[place] & pieces_i.theirs;
      own_corners_q <= {pieces_i.ours[A1], pieces_i.ours[H1]};
      en_passant_q <= {state_i.en_passant, state_i.en_passant_file};
    end

    if (beat_i.sort || beat_i.aim) checking_q <= checking_squares(pieces_i);

    if (beat_i.aim || beat_i.decide) begin
      for (int index = 0; index < 6; index++) begin
        remaining_q.by_role[index] <= remaining_q.by_role[index] &
            ~plane_if(pair.role == 3'(index + 1), only(pair.to));
      end
      waiting = aggressors(pieces_i, pair, next_o.en_passant);
      if (cursor_q.started) begin
        waiting &= cursor_q.next.hint.lowest_first ? above(cursor_q.done) :
            ~(above(cursor_q.done) | only(cursor_q.done));
      end
      played_q <= next_o;
      played_q.from <= cursor_q.next.hint.lowest_first ? lowest(waiting) : highest(waiting);
      final_q <= cursor_q.next.hint.lowest_first ? highest(waiting) : lowest(waiting);
      if (pair.role == RolePawn && &pair.to[5:3]) played_q.promotion <= Promotions[cursor_q.promotion];
    end
    if (advances) begin
      cursor_q.tier <= cursor_q.next.tier;
      cursor_q.lowest_first <= cursor_q.next.hint.lowest_first != cursor_q.started;
      cursor_q.promotion <= promotes_again ? cursor_q.promotion + 2'd1 : 2'd0;
      if (!promotes_again) begin
        cursor_q.started <= !pair_ends;
        cursor_q.done <= played_q.from;
      end
    end

    if (beat_i.sort) begin
      remaining_q <= targets_of(pieces_i, state_i, attacks_i, in_check_i);
      cursor_q.guide.hints <= guide_i.hints;
      cursor_q.guide.escapes_first <= guide_i.escapes_first;
      cursor_q.guide.checks_first <= guide_i.checks_first;
      cursor_q.started <= 1'b0;
      cursor_q.promotion <= '0;
    end
    if (beat_i.leave) begin
      remaining_q <= parent_remaining;
      cursor_q <= parent_cursor;
      played_q <= undone_i;
    end
  end

  cm_frame_stack #(.Width($bits(targets_t))) u_remaining (
      .clk_i, .beat_i, .entry_i, .ply_i, .frame_i(remaining_q), .parent_o(parent_remaining)
  );
  cm_frame_stack #(.Width($bits(cursor_t))) u_cursors (
      .clk_i, .beat_i, .entry_i, .ply_i, .frame_i(cursor_q), .parent_o(parent_cursor)
  );
endmodule

`default_nettype wire
