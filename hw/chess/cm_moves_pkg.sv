// The rules that turn the array's attacks into moves. Only a pin, even of a castling rook, a double
// check or an en passant capture can still make one illegal, and that shows once it is made.
package cm_moves_pkg;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;

  function automatic plane_t our_attacks(attacks_t attacks);
    return attacks.pawn_east | attacks.pawn_west | attacks.knight | attacks.bishop |
        attacks.rook_files | attacks.rook_ranks | attacks.queen | attacks.king;
  endfunction

  // The squares that we attack at least twice.
  function automatic plane_t supported(attacks_t attacks);
    plane_t pawns, minors, rooks, royals;
    pawns = attacks.pawn_east | attacks.pawn_west;
    minors = attacks.knight | attacks.bishop;
    rooks = attacks.rook_files | attacks.rook_ranks;
    royals = attacks.queen | attacks.king;
    return attacks.pawn_east & attacks.pawn_west | attacks.knight & attacks.bishop |
        attacks.rook_files & attacks.rook_ranks | attacks.queen & attacks.king |
        pawns & minors | rooks & royals | (pawns | minors) & (rooks | royals);
  endfunction

  function automatic targets_t targets_of(pieces_t pieces, state_t state, attacks_t attacks,
                                          wing_t [1:0] wings, logic in_check);
    plane_t empty, allowed, pawn_attacks, pushes, unguarded, support, queens, rook_up, minor_up;
    plane_t loose, cheaper;
    targets_t targets;
    empty = ~(pieces.ours | pieces.theirs);
    allowed = ~pieces.ours & (in_check ? attacks.evasions : '1);
    pawn_attacks = attacks.pawn_east | attacks.pawn_west;
    pushes = (pieces.ours & of_role(pieces, RolePawn)) << 8 & empty;
    pushes |= (pushes & Rank3) << 8 & empty;
    unguarded = ~attacks.guarded;

    targets.by_role[0] = (pawn_attacks & pieces.theirs | pushes) & allowed |
        pawn_attacks & en_passant_target(state);
    targets.by_role[1] = attacks.knight & allowed;
    targets.by_role[2] = attacks.bishop & allowed;
    targets.by_role[3] = (attacks.rook_files | attacks.rook_ranks) & allowed;
    targets.by_role[4] = attacks.queen & allowed;
    targets.by_role[5] = attacks.king & ~pieces.ours & unguarded;
    for (int wing = 0; wing < 2; wing++) begin
      if ((wings[wing].walked & attacks.guarded[7:0]) == '0) targets.by_role[5][7:0] |= wings[wing].rook;
    end

    loose = attacks.guarded & ~our_attacks(attacks);
    for (int index = 1; index <= 4; index++) begin
      cheaper = index == 4 ? attacks.by_rook : index == 3 ? attacks.by_minor : attacks.by_pawn;
      targets.threatened[index] = (pieces.ours & of_role(pieces, 3'(index + 1)) & (cheaper | loose)) != '0;
    end

    // A piece is safe where its victim, and their recapturing piece if we take back, repay it.
    support = supported(attacks);
    queens = pieces.theirs & of_role(pieces, RoleQueen);
    rook_up = queens | pieces.theirs & of_role(pieces, RoleRook);
    minor_up = rook_up | pieces.theirs & (of_role(pieces, RoleBishop) | of_role(pieces, RoleKnight));
    targets.minor_safe = unguarded | minor_up | support & ~attacks.by_pawn;
    targets.rook_safe = unguarded | rook_up |
        support & (~attacks.by_minor | minor_up & ~attacks.by_pawn);
    targets.queen_safe = unguarded | queens |
        support & (~attacks.by_rook | rook_up & ~attacks.by_minor);
    return targets;
  endfunction

  function automatic checking_t checking_squares(pieces_t pieces);
    plane_t king, empty;
    king  = pieces.theirs & of_role(pieces, RoleKing);
    empty = ~(pieces.ours | pieces.theirs);
    return {straight(king, empty) | knight_jumps(king), diagonal(king, empty) | knight_jumps(king)};
  endfunction

  // A square beside our king is attacked, and the king has nowhere to step.
  function automatic logic is_cornered(pieces_t pieces, attacks_t attacks);
    return (attacks.king & attacks.guarded) != '0 && (attacks.king & ~pieces.ours & ~attacks.guarded) == '0;
  endfunction

  // As both_ways, but rays cross two open squares a hop: twice the area and half the delay.
  function automatic plane_t lines(plane_t source, plane_t open, int direction);
    plane_t all, open_two, sent;
    int sense;
    all = '0;
    for (int turn = 0; turn < 2; turn++) begin
      sense = turn == 0 ? direction : -direction;
      open_two = open & step(open, sense);
      sent = source | open & step(source, sense);
      for (int hop = 0; hop < 3; hop++) begin
        sent = source | open & step(source, sense) | open_two & step(step(sent, sense), sense);
      end
      all |= step(sent, sense);
    end
    return all;
  endfunction

  // The target sends a role's attacks backwards, and the pieces that they reach can go there.
  function automatic plane_t aggressors(pieces_t pieces, pair_t pair, logic en_passant);
    plane_t target, empty, reached;
    target = only(pair.to);
    empty = ~(pieces.ours | pieces.theirs);
    reached = plane_if(pair.role == RoleKing, '1);
    if (pair.role == RolePawn) begin
      reached |= beside(target & (pieces.theirs | plane_if(en_passant, Rank1 << 40))) >> 8;
      target &= plane_if(!en_passant, empty);
      reached |= target >> 8 | (target >> 8 & empty & Rank3) >> 8;
      target = only(pair.to);
    end
    if (pair.role == RoleKnight) reached |= knight_jumps(target);
    if (pair.role == RoleBishop || pair.role == RoleQueen) reached |=
      lines(target, empty, NorthEast) | lines(target, empty, NorthWest);
    if (pair.role == RoleRook || pair.role == RoleQueen) reached |=
      lines(target, empty, North) | lines(target, empty, East);
    return reached & pieces.ours & of_role(pieces, pair.role);
  endfunction

  function automatic logic has_insufficient_material(pieces_t pieces, logic [7:0] phase);
    plane_t bishops;
    logic one_colour;
    bishops = of_role(pieces, RoleBishop);
    one_colour = (bishops & LightSquares) == '0 || (bishops & ~LightSquares) == '0;
    return (of_role(pieces, RolePawn) | of_role(pieces, RoleRook) | of_role(pieces, RoleQueen)) == '0
        && (phase <= 8'd1 || of_role(pieces, RoleKnight) == '0 && one_colour);
  endfunction

  function automatic facts_t facts_of(pieces_t pieces, attacks_t attacks, logic [7:0] phase);
    return '{
        illegal: (our_attacks(attacks) & pieces.theirs & of_role(pieces, RoleKing)) != '0,
        insufficient: has_insufficient_material(pieces, phase),
        has_officers: (pieces.ours & ~of_role(pieces, RolePawn) & ~of_role(pieces, RoleKing)) != '0,
        cornered: is_cornered(pieces, attacks)
    };
  endfunction
endpackage
