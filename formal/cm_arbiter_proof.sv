// The arbiter's two halves, which both pickers use, for any targets, board, classes and hints.
`default_nettype none

module cm_arbiter_proof
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_arbiter_pkg::*;
(
    input wire targets_t remaining_i,
    input wire view_t    view_i,
    input wire classes_t classes_i,
    input wire guide_t   guide_i,
    input wire hint_t    table_hint_i,
    input wire logic     table_valid_i,
    // Any two pairs.
    input wire pair_t    played_i, other_i
);
  // Only some fields of these matter.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic is_on_offer(targets_t targets, pair_t pair);
    return pair.role inside {[RolePawn : RoleKing]} && targets.by_role[int'(pair.role)-1][pair.to];
  endfunction

  picked_t picked;
  /* verilator lint_on UNUSEDSIGNAL */
  assign picked = best_pair(
      remaining_i, view_i, classes_i, guide_i,
      best_rank(remaining_i, view_i, classes_i, guide_i, table_hint_i, table_valid_i)
  );

  always_comb begin
    if (picked.tier != TierExhausted) picks_what_is_on_offer: assert (is_on_offer(remaining_i, picked.hint.pair));
    gives_up_only_when_empty: assert ((picked.tier == TierExhausted) == (remaining_i.by_role == '0));
    strikes_just_the_pair:
      assert (is_on_offer(struck(remaining_i, played_i), other_i) ==
              (is_on_offer(remaining_i, other_i) && other_i != played_i));
  end
endmodule

`default_nettype wire
