// Tells the evaluator and the keys which piece leaves the board and which joins it, one pair of rows a
// cycle: in finish the victim's or the castling rook's, and in make the mover's. Restoring a position
// feeds the same rows the other way.
`default_nettype none

module cm_row_feeder
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire beats_t  turn_i,
    input wire height_t base_i,
    input wire lap_t    make_i,
    // Off, the neurons rest. It must be on again in the position where it went off.
    input wire logic    follow_i,

    // In leave: the move into the floor.
    input wire undo_t undo_i,
    input wire logic  undo_short_i,
    // In finish: the next lap, and its move if it enters a position.
    input wire lap_t    next_i,
    input wire place_t  source_i,
    input wire motion_t coming_i,

    // While idle: a new game, and then a row to add, unless its role is none. Zero at all other times.
    input wire logic clear_i,
    input wire row_t counted_i,

    // In make.
    output motion_t      motion_o,
    output feed_t        feed_o,
    output neuron_feed_t neurons_o
);
  typedef struct packed {
    row_t removed;
    row_t added;
  } change_t;

  function automatic row_t row_of(logic black, logic theirs, role_t role, square_t square);
    return {black != theirs, role, flip_if(black, square)};
  endfunction

  function automatic change_t directed(motion_t motion, row_t removed, row_t added);
    return motion.undone ? {added, removed} : {removed, added};
  endfunction

  function automatic change_t mover_change(motion_t motion);
    role_t landed;
    square_t to;
    landed = motion.played.promotion != RoleNone ? motion.played.promotion : motion.played.role;
    to = motion.played.castles ? 6'(king_lands_on(motion.is_short)) : motion.played.to;
    return directed(
        motion, row_of(motion.black, 1'b0, motion.played.role, motion.played.from), row_of(motion.black, 1'b0, landed, to)
    );
  endfunction

  // The victim, or the castling rook.
  function automatic change_t other_change(motion_t motion);
    played_t played;
    square_t victim;
    played = motion.played;
    victim = {played.to[5:4], played.to[3] && !played.en_passant, played.to[2:0]};
    return directed(
        motion,
        row_of(motion.black, !played.castles, played.castles ? RoleRook : played.captured, victim),
        row_of(motion.black, 1'b0, played.castles ? RoleRook : RoleNone, 6'(rook_lands_on(motion.is_short)))
    );
  endfunction

  // A search keeps its last few plies in rows of its own. The main one's go by height, as its stack does.
  function automatic logic [3:0] neuron_row(search_t search, ply_t ply);
    logic [1:0] third;
    third = '0;
    for (int value = 0; value < 64; value++) if (ply == 6'(value)) third = 2'(value % 3);
    return {search, search == '1 ? third : ply[1:0] + base_i[1:0]};
  endfunction

  motion_t undone_q, motion;
  change_t mover_q, other;
  logic two_pairs, two_pairs_q, counts, counted_q, works;

  assign motion = next_i.restores ? undone_q : coming_i;
  assign other = next_i.restores ? other_change(undone_q) : other_change(coming_i);
  assign two_pairs = motion.played.castles || motion.played.captured != RoleNone;
  assign counts = counted_i.role != RoleNone;
  assign works = make_i.enters || make_i.restores;

  // These wires fan out to RAMs all over the chip, so they are kept short.
  assign {feed_o.removed, feed_o.added} = turn_i.finish ? other : turn_i.make ? mover_q : {row_t'('0), counted_i};
  assign feed_o.read = turn_i.finish || turn_i.make || counts;
  assign feed_o.resumes = turn_i.make && works;
  assign feed_o.applies = turn_i.attack && works || counted_q;
  assign feed_o.clear = clear_i;

  logic [3:0] source_q, target_q;
  assign neurons_o = '{
          read: follow_i && (turn_i.finish && two_pairs || feed_o.resumes || counts),
          applies: follow_i && (feed_o.resumes && two_pairs_q || feed_o.applies),
          source: source_q,
          target: target_q
      };

  always_ff @(posedge clk_i) begin
    if (turn_i.make && two_pairs_q || counted_q) source_q <= target_q;
    if (turn_i.finish) begin
      source_q <= neuron_row(source_i.search, source_i.ply);
      target_q <= neuron_row(next_i.search, next_i.target);
    end
    if (clear_i) {source_q, target_q} <= {4'(neuron_rows(Searches) - 1), 4'd0};

    counted_q <= counts;
    if (turn_i.leave) undone_q <= {1'b1, undo_i.state.black, undo_short_i, undo_i.played};
    if (turn_i.finish) {motion_o, mover_q, two_pairs_q} <= {motion, mover_change(motion), two_pairs};
  end
endmodule

`default_nettype wire
