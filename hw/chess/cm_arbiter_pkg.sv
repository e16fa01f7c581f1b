// The arbiter, in two halves of a cycle each: the best tier and rank, then the file and the role.
// Every tier has a tree of its own, so delay grows with the logarithm of the tiers and area in step.
package cm_arbiter_pkg;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;

  // With a role of none, the role and the file are still to be chosen.
  typedef struct packed {
    tier_e tier;
    hint_t hint;
  } choice_t;

  // What a node knows that bears on the order of its moves.
  typedef struct packed {
    // Moves of a threatened role count as the best quiet ones.
    logic        escapes_first;
    logic        checks_first;
    logic        early_losing_captures;
    logic        queens_only;
    // Two killers and a counter move.
    pair_t [2:0] hints;
  } guide_t;

  function automatic plane_t safe_for(targets_t targets, int index);
    return index == 4 ? targets.queen_safe : index == 3 ? targets.rook_safe :
        index == 1 || index == 2 ? targets.minor_safe : '1;
  endfunction

  function automatic logic [5:0] escaping(targets_t targets, guide_t guide);
    return {1'b0, guide.escapes_first ? targets.threatened : 4'd0, 1'b0};
  endfunction

  function automatic logic offers(targets_t targets, pair_t pair);
    logic [7:0] roles;
    roles = '0;
    for (int index = 0; index < 6; index++) roles[index+1] = targets.by_role[index][pair.to];
    return roles[pair.role];
  endfunction

  function automatic plane_t checks_by(checking_t checking, int index);
    return index == 1 ? checking.straight & checking.diagonal :
        index == 2 ? checking.diagonal & ~checking.straight :
        index == 3 ? checking.straight & ~checking.diagonal :
        index == 4 ? checking.straight ^ checking.diagonal : '0;
  endfunction

  function automatic choice_t best_of(tier_e tier, plane_t squares);
    logic [7:0] ranks;
    for (int rank = 0; rank < 8; rank++) ranks[rank] = squares[8*rank+:8] != '0;
    // The highest square wins a tie: it is the farthest forward.
    return {tier, 1'b0, RoleNone, highest_of_eight(ranks), 3'd0};
  endfunction

  function automatic choice_t best_rank(targets_t remaining, pieces_t pieces, state_t state,
                                        checking_t checking, classes_t classes, guide_t guide,
                                        hint_t table_hint, logic table_valid);
    plane_t anything, checks, safe, role_safe, fair, good, best;
    plane_t captures, special, queens, rooks, minors;
    logic [5:0] escapes;
    escapes = escaping(remaining, guide);
    {anything, checks, safe, fair, good, best} = '0;
    for (int index = 0; index < 6; index++) begin
      role_safe = remaining.by_role[index] & safe_for(remaining, index);
      anything |= remaining.by_role[index];
      checks |= remaining.by_role[index] & checks_by(checking, index);
      safe |= role_safe;
      fair |= role_safe & classes.low[index];
      good |= role_safe & classes.high[index];
      best |= escapes[index] ? role_safe : role_safe & classes.low[index] & classes.high[index];
    end
    captures = safe & pieces.theirs;
    special = remaining.by_role[0] & (Rank8 | en_passant_target(state));
    queens = captures & of_role(pieces, RoleQueen) | special & Rank8;
    rooks = captures & of_role(pieces, RoleRook);
    minors = captures & (of_role(pieces, RoleBishop) | of_role(pieces, RoleKnight));

    if (table_valid && offers(remaining, table_hint.pair)) return {TierTable, table_hint};
    else if (queens != '0) return best_of(TierTakesQueen, queens);
    else if (rooks != '0) return best_of(TierTakesRook, rooks);
    else if (minors != '0) return best_of(TierTakesMinor, minors);
    else if ((captures | special) != '0) return best_of(TierTakesPawn, captures | special);
    else if (offers(remaining, guide.hints[0])) return {TierHinted, 1'b0, guide.hints[0]};
    else if (offers(remaining, guide.hints[1])) return {TierHinted, 1'b0, guide.hints[1]};
    else if (offers(remaining, guide.hints[2])) return {TierHinted, 1'b0, guide.hints[2]};
    else if (guide.checks_first && checks != '0) return best_of(TierCheck, checks);
    else if (guide.early_losing_captures && (anything & pieces.theirs) != '0)
      return best_of(TierLosingCapture, anything & pieces.theirs);
    else if (best != '0) return best_of(TierQuietBest, best);
    else if (good != '0) return best_of(TierQuietGood, good);
    else if (fair != '0) return best_of(TierQuietFair, fair);
    else if (safe != '0) return best_of(TierQuietPoor, safe);
    else return best_of(anything != '0 ? TierLosing : TierExhausted, anything);
  endfunction

  // Three ranks spell a role on each file, as the board's planes do.
  function automatic rank_t holding(rank_t [2:0] roles, role_t role);
    return ~(roles[0] ^ {8{role[0]}} | roles[1] ^ {8{role[1]}} | roles[2] ^ {8{role[2]}});
  endfunction

  function automatic role_t role_on(rank_t [2:0] roles, logic [2:0] file);
    return {roles[2][file], roles[1][file], roles[0][file]};
  endfunction

  // `occupants` are their pieces on the chosen rank, and `passed` is its en passant square.
  function automatic pair_t best_pair(targets_t remaining, checking_t checking, classes_t classes,
                                      guide_t guide, choice_t choice, rank_t [2:0] occupants,
                                      rank_t passed);
    logic needs_safe, needs_low, needs_high;
    logic [5:0] escapes;
    logic [2:0] rank;
    rank_t pawns, victims, straight_line, diagonal_line, fits, any;
    rank_t [2:0] cheapest;
    pair_t pair;
    rank = choice.hint.pair.to[5:3];
    needs_safe = choice.tier != TierCheck && choice.tier != TierLosingCapture && choice.tier != TierLosing;
    needs_low = choice.tier == TierQuietBest || choice.tier == TierQuietFair;
    needs_high = choice.tier == TierQuietBest || choice.tier == TierQuietGood;
    escapes = escaping(remaining, guide);
    pawns = rank_of(remaining.by_role[0], rank);
    straight_line = rank_of(checking.straight, rank);
    diagonal_line = rank_of(checking.diagonal, rank);
    unique case (choice.tier)
      TierTakesQueen: victims = holding(occupants, RoleQueen) | (rank == 3'd7 ? pawns : '0);
      TierTakesRook: victims = holding(occupants, RoleRook);
      TierTakesMinor: victims = holding(occupants, RoleBishop) | holding(occupants, RoleKnight);
      TierTakesPawn: victims = ~holding(occupants, RoleNone) | pawns & passed;
      TierLosingCapture: victims = ~holding(occupants, RoleNone);
      default: victims = '1;
    endcase

    {any, cheapest} = '0;
    for (int index = 5; index >= 0; index--) begin
      fits = rank_of(remaining.by_role[index], rank);
      if (needs_safe) fits &= rank_of(safe_for(remaining, index), rank);
      if (needs_low && !escapes[index]) fits &= rank_of(classes.low[index], rank);
      if (needs_high && !escapes[index]) fits &= rank_of(classes.high[index], rank);
      if (choice.tier == TierCheck) fits &= 8'(checks_by({64'(straight_line), 64'(diagonal_line)}, index));
      any |= fits;
      for (int place = 0; place < 3; place++) begin
        cheapest[place] = ((index + 1) >> place) % 2 == 1 ? cheapest[place] | fits : cheapest[place] & ~fits;
      end
    end
    pair.to = {rank, highest_of_eight(any & victims)};
    pair.role = role_on(cheapest, pair.to[2:0]);
    return choice.hint.pair.role != RoleNone ? choice.hint.pair : pair;
  endfunction
endpackage
