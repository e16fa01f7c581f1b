// The arbiter, in two halves of a cycle each: the best tier and rank, then the file and the role.
// Every tier bids a rank and a tree compares the bids, so delay grows with the logarithm of the tiers,
// and area in step with them.
package cm_arbiter_pkg;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;

  // The first half's result. With a role of none, the role and the file are still to be chosen.
  typedef struct packed {
    tier_e tier;
    hint_t hint;
  } choice_t;

  typedef struct packed {
    logic    valid;
    choice_t choice;
  } bid_t;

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

  // What the arbiter knows of the board. The board lies far away on the chip, so this is a register.
  typedef struct packed {
    // The roles of their pieces.
    plane_t [2:0] victims;
    checking_t    checking;
    // The en passant square's file.
    rank_t        passed;
    // Our pieces on the first rank, which only castling targets, and the files past our king's home.
    rank_t        own_pieces;
    rank_t        short_wing;
  } view_t;

  // What stands on a pair's target. It means nothing once the moves are exhausted.
  typedef struct packed {
    role_t victim;
    logic  own_piece;
    logic  short_wing;
    logic  passed_square;
  } landing_t;

  // The second half's result.
  typedef struct packed {
    tier_e    tier;
    hint_t    hint;
    landing_t landing;
  } picked_t;

  // A move, and how it was found.
  typedef struct packed {
    tier_e   tier;
    logic    lowest_first;
    logic    is_short;
    played_t played;
  } pick_t;

  // How far a node has come through its moves. The next one is ready to be made.
  typedef struct packed {
    guide_t guide;
    pick_t  next;
    // Other pieces of its pair have moved; none is left after this one.
    logic   started;
    logic   last_piece;
  } cursor_t;

  function automatic pair_t pair_of(played_t played);
    return {played.role, played.to};
  endfunction

  function automatic view_t view_of(pieces_t pieces, state_t state, homes_t homes);
    view_t view;
    for (int place = 0; place < 3; place++) view.victims[place] = pieces.role[place] & pieces.theirs;
    view.checking = cm_moves_pkg::checking_squares(pieces);
    view.passed = 8'(state.en_passant) << state.en_passant_file;
    view.own_pieces = pieces.ours[7:0];
    view.short_wing = 8'hfe << homes[state.black].king;
    return view;
  endfunction

  // A pair that is being played leaves the planes, so that none comes twice.
  function automatic targets_t struck(targets_t targets, pair_t pair);
    targets_t left;
    left = targets;
    for (int index = 0; index < 6; index++) left.by_role[index] &= ~plane_if(pair.role == 3'(index + 1), only(pair.to));
    return left;
  endfunction

  // A pair's move, without its origin and promotion.
  function automatic played_t played_of(picked_t picked);
    played_t played;
    played = '0;
    {played.role, played.to} = picked.hint.pair;
    // No other move targets a piece of our own.
    played.castles = picked.landing.own_piece;
    played.en_passant = played.role == RolePawn && picked.landing.passed_square;
    played.captured = played.en_passant ? RolePawn : picked.landing.victim;
    return played;
  endfunction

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

  function automatic bid_t bid(tier_e tier, logic [7:0] ranks);
    // The highest square wins a tie: it is the farthest forward.
    return {ranks != '0, tier, 1'b0, RoleNone, highest_of_eight(ranks), 3'd0};
  endfunction

  function automatic bid_t first_of(bid_t first, bid_t second);
    return {first.valid || second.valid, first.valid ? first.choice : second.choice};
  endfunction

  function automatic choice_t best_rank(targets_t remaining, view_t view, classes_t classes,
                                        guide_t guide, hint_t table_hint, logic table_valid);
    pieces_t pieces;
    plane_t anything, checks, safe, role_safe, fair, good, best;
    plane_t captures, special, queens, rooks, minors;
    logic [5:0] escapes;
    logic [7:0] escapers;
    bid_t hints[3], from_table, majors, minors_or_pawns, tactical, good_quiets, poor_quiets, winner;
    pieces = '{role: view.victims, ours: '0, theirs: view.victims[0] | view.victims[1] | view.victims[2]};
    escapes = escaping(remaining, guide);
    {anything, checks, safe, fair, good, best, escapers} = '0;
    for (int index = 0; index < 6; index++) begin
      role_safe = remaining.by_role[index] & safe_for(remaining, index);
      anything |= remaining.by_role[index];
      checks |= remaining.by_role[index] & checks_by(view.checking, index);
      safe |= role_safe;
      fair |= role_safe & classes.low[index];
      good |= role_safe & classes.high[index];
      best |= role_safe & classes.low[index] & classes.high[index];
      // By rank, so that a threat need not reach every cell.
      if (escapes[index]) escapers |= ranks_of(role_safe);
    end
    captures = safe & pieces.theirs;
    special = remaining.by_role[0] & (Rank8 | 64'(view.passed) << 40);
    queens = captures & of_role(pieces, RoleQueen) | special & Rank8;
    rooks = captures & of_role(pieces, RoleRook);
    minors = captures & (of_role(pieces, RoleBishop) | of_role(pieces, RoleKnight));

    from_table = {table_valid && offers(remaining, table_hint.pair), TierTable, table_hint};
    majors = first_of(bid(TierTakesQueen, ranks_of(queens)), bid(TierTakesRook, ranks_of(rooks)));
    minors_or_pawns =
        first_of(bid(TierTakesMinor, ranks_of(minors)), bid(TierTakesPawn, ranks_of(captures | special)));
    for (int index = 0; index < 3; index++) begin
      hints[index] = {offers(remaining, guide.hints[index]), TierHinted, 1'b0, guide.hints[index]};
    end
    tactical = first_of(
        bid(TierCheck, guide.checks_first ? ranks_of(checks) : '0),
        bid(TierLosingCapture, guide.early_losing_captures ? ranks_of(anything & pieces.theirs) : '0)
    );
    good_quiets = first_of(bid(TierQuietBest, ranks_of(best) | escapers), bid(TierQuietGood, ranks_of(good)));
    poor_quiets = first_of(
        bid(TierQuietFair, ranks_of(fair)),
        first_of(bid(TierQuietPoor, ranks_of(safe)), bid(anything != '0 ? TierLosing : TierExhausted, ranks_of(anything)))
    );

    // A tree in the tiers' order: synthesis would not balance a chain.
    winner = first_of(
        first_of(first_of(from_table, majors), first_of(minors_or_pawns, first_of(hints[0], hints[1]))),
        first_of(first_of(hints[2], tactical), first_of(good_quiets, poor_quiets))
    );
    return winner.choice;
  endfunction

  // Three ranks spell a role on each file, as the board's planes do.
  function automatic rank_t holding(rank_t [2:0] roles, role_t role);
    return ~(roles[0] ^ {8{role[0]}} | roles[1] ^ {8{role[1]}} | roles[2] ^ {8{role[2]}});
  endfunction

  // The bit of `values` on the highest of `files`, by a tree that never works out the file's number.
  function automatic logic at_highest(rank_t files, rank_t values);
    logic [3:0] twos;
    for (int index = 0; index < 4; index++) twos[index] = files[2*index+1] ? values[2*index+1] : values[2*index];
    return files[7:4] != '0 ? (files[7:6] != '0 ? twos[3] : twos[2]) : (files[3:2] != '0 ? twos[1] : twos[0]);
  endfunction

  function automatic role_t role_at_highest(rank_t files, rank_t [2:0] roles);
    return {at_highest(files, roles[2]), at_highest(files, roles[1]), at_highest(files, roles[0])};
  endfunction

  function automatic picked_t best_pair(targets_t remaining, view_t view, classes_t classes,
                                        guide_t guide, choice_t choice);
    logic needs_safe, needs_low, needs_high;
    logic [5:0] escapes;
    logic [2:0] rank;
    pair_t hinted;
    rank_t pawns, passed, targets, straight_line, diagonal_line, fits, files;
    rank_t [2:0] occupants, cheapest;
    picked_t picked;
    hinted = choice.hint.pair;
    rank = hinted.to[5:3];
    needs_safe = choice.tier != TierTable && choice.tier != TierHinted && choice.tier != TierCheck &&
        choice.tier != TierLosingCapture && choice.tier != TierLosing;
    needs_low = choice.tier == TierQuietBest || choice.tier == TierQuietFair;
    needs_high = choice.tier == TierQuietBest || choice.tier == TierQuietGood;
    escapes = escaping(remaining, guide);
    for (int place = 0; place < 3; place++) occupants[place] = rank_of(view.victims[place], rank);
    passed = rank == 3'd5 ? view.passed : '0;
    pawns = rank_of(remaining.by_role[0], rank);
    straight_line = rank_of(view.checking.straight, rank);
    diagonal_line = rank_of(view.checking.diagonal, rank);
    unique case (choice.tier)
      TierTable, TierHinted: targets = 8'b1 << hinted.to[2:0];
      TierTakesQueen: targets = holding(occupants, RoleQueen) | (rank == 3'd7 ? pawns : '0);
      TierTakesRook: targets = holding(occupants, RoleRook);
      TierTakesMinor: targets = holding(occupants, RoleBishop) | holding(occupants, RoleKnight);
      TierTakesPawn: targets = ~holding(occupants, RoleNone) | pawns & passed;
      TierLosingCapture: targets = ~holding(occupants, RoleNone);
      default: targets = '1;
    endcase

    {files, cheapest} = '0;
    for (int index = 5; index >= 0; index--) begin
      fits = hinted.role == RoleNone || hinted.role == 3'(index + 1) ? rank_of(remaining.by_role[index], rank) : '0;
      if (needs_safe) fits &= rank_of(safe_for(remaining, index), rank);
      if (needs_low && !escapes[index]) fits &= rank_of(classes.low[index], rank);
      if (needs_high && !escapes[index]) fits &= rank_of(classes.high[index], rank);
      if (choice.tier == TierCheck) fits &= 8'(checks_by({64'(straight_line), 64'(diagonal_line)}, index));
      files |= fits & targets;
      for (int place = 0; place < 3; place++) begin
        cheapest[place] = ((index + 1) >> place) % 2 == 1 ? cheapest[place] | fits : cheapest[place] & ~fits;
      end
    end

    picked.tier = choice.tier;
    picked.hint.lowest_first = choice.hint.lowest_first;
    picked.hint.pair.to = {rank, highest_of_eight(files)};
    picked.hint.pair.role = role_at_highest(files, cheapest);
    picked.landing.victim = role_at_highest(files, occupants);
    picked.landing.own_piece = at_highest(files, rank == 3'd0 ? view.own_pieces : '0);
    picked.landing.short_wing = at_highest(files, view.short_wing);
    picked.landing.passed_square = at_highest(files, passed);
    return picked;
  endfunction
endpackage
