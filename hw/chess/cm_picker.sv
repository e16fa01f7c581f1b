// Finds each node's next move a lap before it is made, the most promising first. Its four stages are
// the view, the arbiter's two halves and the aggressor. A lap uses them twice, a cycle apart: from
// attack on for the move after the one just made, and from sort on for the child's first.
`default_nettype none

module cm_picker
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_moves_pkg::*;
  import cm_arbiter_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire logic   running_i,
    input wire beats_t beat_i,
    input wire lap_t   make_i,
    input wire lap_t   sort_i,
    input wire homes_t homes_i,

    // The current node's, in make and attack.
    input wire position_t before_i,
    input wire cursor_t   cursor_i,

    // The child's, in attack and sort.
    input wire position_t   position_i,
    input wire attacks_t    attacks_i,
    input wire wing_t [1:0] wings_i,
    input wire logic        in_check_i,
    // The hints, escapes_first and checks_first are read in sort, the rest in pick.
    input wire guide_t      guide_i,
    input wire hint_t       table_hint_i,
    input wire logic        table_valid_i,
    // In pick and probe.
    output facts_t          facts_o,

    // A side's classes are asked for with the view, and come a cycle later.
    output logic         views_o,
    output logic         view_black_o,
    input wire classes_t classes_i,

    // The node's in probe, and the child's in decide.
    output tier_e   tier_o,
    // The node's in decide, and the child's in leave.
    output cursor_t cursor_o
);
  // Each stage's work.
  typedef struct packed {
    logic    valid;
    logic    wants_pair;
    // The same piece moves again, and promotes to another role.
    logic    keeps_piece;
    cursor_t cursor;
  } job_t;

  // The aggressor needs the whole board, and the arbiter only its view.
  typedef struct packed {
    plane_t       theirs;
    plane_t [2:0] role;
  } board_t;

  job_t rank_q, pair_q, aim_q, found_q;
  pieces_t viewed_q, aimed_q;
  state_t viewed_state_q;
  board_t rank_board_q, pair_board_q;
  targets_t remaining_q, pair_remaining_q, stacked;
  view_t view_q, pair_view_q;
  classes_t pair_classes_q;
  choice_t choice_q;

  logic advances, ranks, pairs, aims;
  assign advances = make_i.todo == TaskMove;
  assign views_o = beat_i.attack && advances || beat_i.sort;
  assign view_black_o = viewed_state_q.black;
  assign {ranks, pairs, aims} = {rank_q.valid, pair_q.valid, aim_q.valid} & {3{running_i}};

  function automatic job_t after_move(cursor_t cursor);
    job_t job;
    role_t promotion;
    promotion = cursor.next.played.promotion;
    job.cursor = cursor;
    job.keeps_piece = promotion != RoleNone && promotion != RoleBishop && !cursor.guide.queens_only;
    job.wants_pair = !job.keeps_piece && cursor.last_piece;
    if (job.keeps_piece) begin
      job.cursor.next.played.promotion =
          promotion == RoleQueen ? RoleKnight : promotion == RoleKnight ? RoleRook : RoleBishop;
    end else begin
      job.cursor.started = !cursor.last_piece;
      if (promotion != RoleNone) job.cursor.next.played.promotion = RoleQueen;
    end
    job.valid = 1'b1;
    return job;
  endfunction

  // The planes on the stack still hold the pair of the next move.
  cm_stack #(.Width($bits(targets_t)), .Searches(Searches)) u_remaining (
      .clk_i,
      .write_i(ranks && rank_q.wants_pair),
      .write_place_i({sort_i.search, beat_i.pick ? sort_i.target : sort_i.ply}),
      .word_i(remaining_q),
      .read_i(beat_i.make && advances),
      .read_place_i({make_i.search, make_i.ply}),
      .word_o(stacked)
  );

  always_ff @(posedge clk_i) begin : view
    if (beat_i.make) {viewed_q, viewed_state_q} <= {before_i.pieces, before_i.state};
    if (beat_i.attack) {viewed_q, viewed_state_q} <= {position_i.pieces, position_i.state};

    if (running_i) rank_q.valid <= 1'b0;
    if (views_o) begin
      view_q <= view_of(viewed_q, viewed_state_q, homes_i);
      rank_board_q <= {viewed_q.theirs, viewed_q.role};
      rank_q <= after_move(cursor_i);
      if (beat_i.sort) begin
        remaining_q <= targets_of(viewed_q, viewed_state_q, attacks_i, wings_i, in_check_i);
        facts_o <= facts_of(viewed_q, attacks_i, position_i.phase);
        {rank_q.wants_pair, rank_q.keeps_piece, rank_q.cursor.started} <= 3'b100;
        rank_q.cursor.guide <= guide_i;
      end else begin
        remaining_q <= struck(stacked, pair_of(cursor_i.next.played));
      end
    end
  end

  always_ff @(posedge clk_i) begin : rank
    guide_t guide;
    if (running_i) pair_q.valid <= 1'b0;
    if (ranks) begin
      guide = rank_q.cursor.guide;
      if (beat_i.pick) begin
        {guide.early_losing_captures, guide.queens_only} = {guide_i.early_losing_captures, guide_i.queens_only};
      end
      pair_q <= rank_q;
      pair_q.cursor.guide <= guide;
      pair_remaining_q <= remaining_q;
      pair_view_q <= view_q;
      pair_classes_q <= classes_i;
      pair_board_q <= rank_board_q;
      choice_q <= best_rank(remaining_q, view_q, classes_i, guide, table_hint_i, beat_i.pick && table_valid_i);
    end
  end

  always_ff @(posedge clk_i) begin : pair
    picked_t picked;
    played_t played;
    if (running_i) aim_q.valid <= 1'b0;
    if (pairs) begin
      aim_q <= pair_q;
      aimed_q.role <= pair_board_q.role;
      aimed_q.theirs <= pair_board_q.theirs;
      aimed_q.ours <= (pair_board_q.role[0] | pair_board_q.role[1] | pair_board_q.role[2]) & ~pair_board_q.theirs;
      if (pair_q.wants_pair) begin
        picked = best_pair(pair_remaining_q, pair_view_q, pair_classes_q, pair_q.cursor.guide, choice_q);
        played = played_of(picked);
        if (played.role == RolePawn && &played.to[5:3]) played.promotion = RoleQueen;
        aim_q.cursor.next <= {picked.tier, picked.hint.lowest_first, picked.landing.short_wing, played};
      end
    end
  end

  assign tier_o = aim_q.cursor.next.tier;

  square_t origin;
  logic last_piece;

  cm_aggressor u_aggressor (
      .clk_i,
      .find_i(aims),
      .forget_i(1'b0),
      .pieces_i(aimed_q),
      .hint_i({aim_q.cursor.next.lowest_first, pair_of(aim_q.cursor.next.played)}),
      .en_passant_i(aim_q.cursor.next.played.en_passant),
      .started_i(aim_q.cursor.started),
      .done_i(aim_q.cursor.next.played.from),
      .from_o(origin),
      .last_o(last_piece)
  );

  always_ff @(posedge clk_i) if (aims) found_q <= aim_q;

  always_comb begin
    cursor_o = found_q.cursor;
    if (!found_q.keeps_piece) {cursor_o.next.played.from, cursor_o.last_piece} = {origin, last_piece};
  end

  always_ff @(posedge clk_i) begin
    if (beat_i.make && advances) assert (cursor_i.next.tier != TierExhausted);
    if (beat_i.decide) assert (aims && aim_q.wants_pair);
  end

`ifdef FORMAL
  // The targets that went into the arbiter's first half go along with the job. Nothing is reset.
  targets_t ranked_q, offered_q;
  logic has_ranked_q, has_paired_q;
  picked_t coming;

  assign coming = best_pair(pair_remaining_q, pair_view_q, pair_classes_q, pair_q.cursor.guide, choice_q);

  initial {has_ranked_q, has_paired_q} = '0;
  always @(posedge clk_i) begin
    if (ranks) {has_ranked_q, ranked_q} <= {1'b1, remaining_q};
    if (pairs) {has_paired_q, offered_q} <= {has_ranked_q, ranked_q};
  end

  always_comb begin
    if (has_paired_q && aim_q.wants_pair) picks_what_is_on_offer:
      assert (tier_o == TierExhausted ? offered_q.by_role == '0 : offers(offered_q, pair_of(aim_q.cursor.next.played)));
    // For the induction.
    if (has_ranked_q) will_pick_what_is_on_offer:
      assert (coming.tier == TierExhausted ? ranked_q.by_role == '0 : offers(ranked_q, coming.hint.pair));
  end
`endif
endmodule

`default_nettype wire
