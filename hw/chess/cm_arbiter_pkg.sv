// The arbiter, in two halves of a cycle each: the best target square, then its cheapest role.
// Every tier has a tree of its own, so delay grows with the logarithm of the tiers and area in step.
package cm_arbiter_pkg;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;

  // A role of none is still to be chosen.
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

  function automatic plane_t checks_by(int index, plane_t straight_line, plane_t diagonal_line);
    return index == 1 ? straight_line & diagonal_line : index == 2 ? diagonal_line & ~straight_line :
        index == 3 ? straight_line & ~diagonal_line : index == 4 ? straight_line ^ diagonal_line : '0;
  endfunction

  function automatic choice_t best_of(tier_e tier, plane_t squares);
    // The highest square wins a tie: it is the farthest forward.
    return {tier, 1'b0, RoleNone, highest(squares)};
  endfunction

  function automatic choice_t best_target(targets_t remaining, pieces_t pieces, state_t state,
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
      checks |= remaining.by_role[index] & checks_by(index, checking.straight, checking.diagonal);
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

  function automatic role_t cheapest_role(targets_t remaining, checking_t checking, classes_t classes,
                                          guide_t guide, choice_t choice);
    logic needs_safe, needs_low, needs_high, in_class, checks;
    logic [5:0] escapes;
    square_t to;
    plane_t fits;
    role_t role;
    to = choice.hint.pair.to;
    needs_safe = choice.tier != TierCheck && choice.tier != TierLosingCapture && choice.tier != TierLosing;
    needs_low = choice.tier == TierQuietBest || choice.tier == TierQuietFair;
    needs_high = choice.tier == TierQuietBest || choice.tier == TierQuietGood;
    escapes = escaping(remaining, guide);
    role = RoleNone;
    for (int index = 5; index >= 0; index--) begin
      fits = safe_for(remaining, index);
      in_class = escapes[index] ||
          (classes.low[index][to] || !needs_low) && (classes.high[index][to] || !needs_high);
      checks = 1'(checks_by(index, 64'(checking.straight[to]), 64'(checking.diagonal[to])));
      if (remaining.by_role[index][to] && (fits[to] || !needs_safe) && in_class &&
          (checks || choice.tier != TierCheck)) begin
        role = 3'(index + 1);
      end
    end
    return choice.hint.pair.role != RoleNone ? choice.hint.pair.role : role;
  endfunction
endpackage
