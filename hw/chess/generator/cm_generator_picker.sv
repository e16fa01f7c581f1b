// cm_picker's units in the order of cm_move_generator's beats. The next pair is picked while the current
// move is being made, so that after an unmake only its aggressor is left to find.
`default_nettype none

module cm_generator_picker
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
    input wire wing_t [1:0] wings_i,
    input wire homes_t   homes_i,
    input wire logic     in_check_i,
    // Read in leave.
    input wire played_t  undone_i,
    input wire logic     undone_short_i,

    // The hints, escapes_first and checks_first are read in sort, the rest in pick.
    input wire guide_t   guide_i,
    input wire hint_t    table_hint_i,
    input wire logic     table_valid_i,
    // Those of the side whose moves remain, from make to attack and from pick to probe.
    input wire classes_t classes_i,

    // The next move, in aim and decide, without its origin and promotion.
    output tier_e   next_tier_o,
    output played_t next_o,
    // In attack: the tier of the move after the one just made.
    output tier_e   later_tier_o,

    // The current move: from make until the child's first, and again after leave.
    output played_t played_o,
    output tier_e   tier_o,
    output hint_t   hint_o,
    output pair_t   first_killer_o,
    // Each holds with its move.
    output short_t  short_o
);
  typedef struct packed {
    guide_t     guide;
    picked_t    next;
    // The pair's pieces up to this one have moved.
    logic       started;
    square_t    done;
    logic [1:0] promotion;
    tier_e      tier;
    logic       lowest_first;
  } frame_t;

  localparam logic [3:0][2:0] Promotions = {RoleBishop, RoleRook, RoleKnight, RoleQueen};

  targets_t remaining_q, parent_remaining;
  frame_t cursor_q, parent_cursor;
  // Its origin is zero for as long as the aggressor holds one.
  played_t played_q;
  logic played_short_q;
  // Found again before each pick, which is cheaper than keeping it in the frame.
  view_t view_q;
  // Between the arbiter's halves. Apart from the cursor, it can lie close to both.
  choice_t choice_q;
  logic wants_pair_q;

  pair_t pair;
  square_t origin;
  logic last_piece, promotes_again, pair_ends;
  assign pair = cursor_q.next.hint.pair;
  assign promotes_again = played_q.promotion != RoleNone && !cursor_q.guide.queens_only &&
      cursor_q.promotion != 2'd3;
  assign pair_ends = !promotes_again && last_piece;

  assign next_o = played_of(cursor_q.next);

  cm_aggressor u_aggressor (
      .clk_i,
      .find_i(beat_i.aim || beat_i.decide),
      .forget_i(beat_i.leave),
      .pieces_i,
      .hint_i(cursor_q.next.hint),
      .en_passant_i(next_o.en_passant),
      .started_i(cursor_q.started),
      .done_i(cursor_q.done),
      .from_o(origin),
      .last_o(last_piece)
  );

  always_comb begin
    played_o = played_q;
    played_o.from |= origin;
  end

  assign short_o = {cursor_q.next.landing.short_wing, played_short_q, undone_short_i};
  assign next_tier_o = cursor_q.next.tier;
  assign later_tier_o = wants_pair_q ? choice_q.tier : cursor_q.next.tier;
  assign tier_o = cursor_q.tier;
  assign hint_o = {cursor_q.lowest_first, played_q.role, played_q.to};
  assign first_killer_o = cursor_q.guide.hints[0];

  always_ff @(posedge clk_i) begin : pick
    guide_t guide;
    logic advances;
    advances = beat_i.make && entry_i == EntryMove;

    wants_pair_q <= beat_i.pick || advances && pair_ends;
    if (beat_i.pick || beat_i.make) begin
      guide = cursor_q.guide;
      if (beat_i.pick) begin
        guide.early_losing_captures = guide_i.early_losing_captures;
        guide.queens_only = guide_i.queens_only;
      end
      cursor_q.guide <= guide;
      choice_q <= best_rank(
          remaining_q, view_q, classes_i, guide, table_hint_i, beat_i.pick && table_valid_i
      );
    end
    if (wants_pair_q) cursor_q.next <= best_pair(remaining_q, view_q, classes_i, cursor_q.guide, choice_q);
    if (beat_i.sort || beat_i.aim) view_q <= view_of(pieces_i, state_i, homes_i);

    if (beat_i.aim || beat_i.decide) begin
      remaining_q <= struck(remaining_q, pair);
      played_q <= next_o;
      played_short_q <= short_o.next;
      if (pair.role == RolePawn && &pair.to[5:3]) played_q.promotion <= Promotions[cursor_q.promotion];
    end
    if (advances) begin
      cursor_q.tier <= cursor_q.next.tier;
      cursor_q.lowest_first <= cursor_q.next.hint.lowest_first != cursor_q.started;
      cursor_q.promotion <= promotes_again ? cursor_q.promotion + 2'd1 : 2'd0;
      if (!promotes_again) begin
        cursor_q.started <= !pair_ends;
        cursor_q.done <= played_o.from;
      end
    end

    if (beat_i.sort) begin
      remaining_q <= targets_of(pieces_i, state_i, attacks_i, wings_i, in_check_i);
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
      played_short_q <= undone_short_i;
    end
  end

  cm_frame_stack #(.Width($bits(targets_t))) u_remaining (
      .clk_i, .beat_i, .entry_i, .ply_i, .frame_i(remaining_q), .parent_o(parent_remaining)
  );
  cm_frame_stack #(.Width($bits(frame_t))) u_cursors (
      .clk_i, .beat_i, .entry_i, .ply_i, .frame_i(cursor_q), .parent_o(parent_cursor)
  );
endmodule

`default_nettype wire
