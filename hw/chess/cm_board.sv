// Turns one position into the next. Making and unmaking are one circuit: both turn the board over and
// toggle the same squares, because exclusive-or undoes itself.
`default_nettype none

module cm_board
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic clk_i,

    // At most one of make_i, unmake_i, copy_i and the set-up strobes in a cycle. The first three, and
    // turn_i, start from before_i.
    input wire position_t before_i,
    input wire logic    make_i,
    input wire played_t played_i,
    input wire logic    unmake_i,
    input wire undo_t   undo_i,
    // Without a move the position is only copied.
    input wire logic    copy_i,
    input wire short_t  short_i,
    input wire homes_t  homes_i,

    // Set-up, as White sees the board: load the link's four planes (the fourth marks Black), then
    // settle, then turn the board if Black is to move. erase_i clears the planes not being loaded.
    input wire logic       erase_i,
    input wire logic [3:0] load_i,
    input wire plane_t     plane_i,
    input wire logic       settle_i,
    input wire logic       turn_i,
    input wire logic       set_state_i,
    input wire state_t     state_i,
    // Adds a piece to the phase, which settle_i cleared.
    input wire role_t      counted_i,

    output pieces_t    pieces_o,
    output state_t     state_o,
    output logic [7:0] phase_o
);
  pieces_t pieces_q;
  state_t state_q;
  logic [7:0] phase_q;

  assign pieces_o = pieces_q;
  assign state_o  = state_q;
  assign phase_o  = phase_q;

  // The move's squares are toggled on the turned board, where a move being made appears flipped.
  function automatic pieces_t turned(pieces_t now, played_t played, logic is_short, logic making);
    plane_t from, to, passed, king_lands, rook_lands, mover, victim;
    role_t landed, at_target;
    pieces_t next;
    from = plane_if(played.role != RoleNone, only(flip_if(making, played.from)));
    to = plane_if(played.role != RoleNone, only(flip_if(making, played.to)));
    passed = plane_if(played.en_passant, only(flip_if(making, {3'd4, played.to[2:0]})));
    king_lands = plane_if(played.castles, only(flip_if(making, 6'(king_lands_on(is_short)))));
    rook_lands = plane_if(played.castles, only(flip_if(making, 6'(rook_lands_on(is_short)))));
    landed = played.promotion != RoleNone ? played.promotion : played.role;
    at_target = played.castles ? RoleRook : played.en_passant ? landed : landed ^ played.captured;
    for (int index = 0; index < 3; index++) begin
      next.role[index] = flip(now.role[index]) ^ plane_if(played.role[index], from) ^
          plane_if(at_target[index], to) ^ plane_if(RolePawn[index], passed) ^
          plane_if(RoleKing[index], king_lands) ^ plane_if(RoleRook[index], rook_lands);
    end
    mover = from ^ to ^ king_lands ^ rook_lands;
    victim = passed | plane_if(played.captured != RoleNone && !played.en_passant, to);
    next.ours = flip(now.theirs) ^ (making ? victim : mover);
    next.theirs = flip(now.ours) ^ (making ? mover : victim);
    return next;
  endfunction

  function automatic state_t state_after(pieces_t pieces, state_t now, played_t played);
    logic [1:0] ours, theirs;
    logic reversible;
    plane_t flanked;
    state_t next;
    for (int wing = 0; wing < 2; wing++) begin
      ours[wing] = played.role == RoleKing ||
          played.role == RoleRook && played.from == {3'd0, homes_i[now.black].rooks[wing]};
      theirs[wing] = played.to == {3'd7, homes_i[!now.black].rooks[wing]};
    end
    flanked = beside(of_role(pieces, RolePawn) & pieces.theirs);
    // No repetition is looked for across a null move.
    reversible = played.role > RolePawn && played.captured == RoleNone;

    next.black = !now.black;
    next.castling = now.castling & ~(now.black ? {ours, theirs} : {theirs, ours});
    next.en_passant = played.role == RolePawn && played.from[5:3] == 3'd1 &&
        played.to[5:3] == 3'd3 && flanked[{3'd3, played.to[2:0]}];
    next.en_passant_file = next.en_passant ? played.to[2:0] : '0;
    next.halfmove_clock = reversible ? now.halfmove_clock + 7'(now.halfmove_clock != '1) : '0;
    return next;
  endfunction

  always_ff @(posedge clk_i) begin : update
    played_t played;
    plane_t occupied;
    logic [7:0] gained;
    if (make_i || unmake_i || turn_i) begin
      played = unmake_i ? undo_i.played : make_i ? played_i : '0;
      pieces_q <= turned(before_i.pieces, played, make_i ? short_i.played : short_i.undone, make_i);
      gained = phase_of(played.promotion) - phase_of(played.captured);
      if (!turn_i) phase_q <= make_i ? before_i.phase + gained : before_i.phase - gained;
    end else if (copy_i) begin
      {pieces_q, phase_q} <= {before_i.pieces, before_i.phase};
    end else if (settle_i) begin
      occupied = ~of_role(pieces_q, RoleNone);
      pieces_q.ours <= occupied & ~pieces_q.theirs;
      pieces_q.theirs <= occupied & pieces_q.theirs;
      phase_q <= '0;
    end else if (erase_i || load_i != '0) begin
      for (int index = 0; index < 3; index++) begin
        if (erase_i || load_i[index]) pieces_q.role[index] <= plane_if(load_i[index], plane_i);
      end
      if (erase_i || load_i[3]) pieces_q.theirs <= plane_if(load_i[3], plane_i);
    end else begin
      phase_q <= phase_q + phase_of(counted_i);
    end

    if (make_i) state_q <= state_after(before_i.pieces, before_i.state, played_i);
    else if (copy_i) state_q <= before_i.state;
    else if (unmake_i) state_q <= undo_i.state;
    else if (set_state_i) state_q <= state_i;
  end
endmodule

`default_nettype wire
