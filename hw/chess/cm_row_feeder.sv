// Tells the evaluator which piece leaves the board and which joins it, one pair of rows a cycle.
// Unmaking feeds the same rows the other way, so the evaluator needs no stack.
//
// A capture or castling takes two pairs. The extra one hides in aim, before the move is made or
// after it is unmade; an old victim's return and a new one's removal share that cycle.
`default_nettype none

module cm_row_feeder
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    input wire beat_t   beat_i,
    input wire entry_e  entry_i,
    input wire logic    black_i,
    input wire played_t next_i,
    input wire played_t played_i,
    input wire undo_t   undo_i,
    input wire short_t  short_i,
    // While idle: a row to add, unless its role is none. Zero at all other times.
    input wire row_t    counted_i,

    // Aim or retry must last another cycle: castling leaves no room to share.
    output logic stall_o,

    // The rows are read in this cycle, and added in the next if apply_o is then high.
    output logic read_o,
    output row_t removed_o,
    output row_t added_o,
    output logic apply_o
);
  typedef struct packed {
    row_t removed;
    row_t added;
  } change_t;

  function automatic row_t row_of(logic black, logic theirs, role_t role, square_t square);
    return {black != theirs, role, flip_if(black, square)};
  endfunction

  function automatic change_t mover_change(played_t played, logic is_short, logic black);
    role_t landed;
    square_t to;
    landed = played.promotion != RoleNone ? played.promotion : played.role;
    to = played.castles ? 6'(king_lands_on(is_short)) : played.to;
    return {row_of(black, 1'b0, played.role, played.from), row_of(black, 1'b0, landed, to)};
  endfunction

  // The victim, or the castling rook.
  function automatic change_t other_change(played_t played, logic is_short, logic black);
    square_t victim;
    victim = {played.to[5:4], played.to[3] && !played.en_passant, played.to[2:0]};
    return {
      row_of(black, !played.castles, played.castles ? RoleRook : played.captured, victim),
      row_of(black, 1'b0, played.castles ? RoleRook : RoleNone, 6'(rook_lands_on(is_short)))
    };
  endfunction

  // The second pair of the last unmake.
  change_t owed_q;
  logic owes_q, owes_rook_q, read_q, tentative_q;

  played_t coming;
  change_t making, unmaking, preparing;
  logic aiming, tentative, paying;
  assign aiming = beat_i.aim || beat_i.decide || beat_i.retry;
  assign coming = beat_i.retry ? played_i : next_i;
  assign stall_o = owes_q && (coming.castles || owes_rook_q);
  // The move may yet be pruned, and then this pair is dropped.
  assign tentative = aiming && !stall_o;
  assign paying = owes_q && !beat_i.make;
  assign apply_o = read_q && (!tentative_q || beat_i.make && entry_i != EntryPass);

  assign making = mover_change(played_i, short_i.played, black_i);
  assign unmaking = mover_change(undo_i.played, short_i.undone, undo_i.state.black);
  assign preparing = other_change(coming, beat_i.retry ? short_i.played : short_i.next, black_i);

  function automatic row_t row_if(logic condition, row_t row);
    return condition ? row : '0;
  endfunction

  // At most one source is on. These wires fan out to RAMs all over the chip, so they are kept short.
  assign removed_o = row_if(beat_i.make, making.removed) | row_if(beat_i.leave, unmaking.added) |
      row_if(tentative, preparing.removed) | row_if(paying && owes_rook_q, owed_q.removed);
  assign added_o = row_if(beat_i.make, making.added) | row_if(beat_i.leave, unmaking.removed) |
      row_if(aiming && !owes_q, preparing.added) | row_if(paying, owed_q.added) | counted_i;
  assign read_o = beat_i.make || beat_i.leave || owes_q || counted_i.role != RoleNone ||
      aiming && (coming.castles || coming.captured != RoleNone);

  always_ff @(posedge clk_i) begin
    read_q <= read_o;
    tentative_q <= tentative;
    if (beat_i.leave) begin
      {owed_q.added, owed_q.removed} <= other_change(undo_i.played, short_i.undone, undo_i.state.black);
      owes_q <= undo_i.played.castles || undo_i.played.captured != RoleNone;
      owes_rook_q <= undo_i.played.castles;
      assert (!owes_q);
    end else if (!tentative) begin
      owes_q <= 1'b0;
    end
    if (rst_i) {owes_q, read_q} <= '0;
  end
endmodule

`default_nettype wire
