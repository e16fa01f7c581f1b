// The cellular array. In one cycle every piece sends its attacks to its neighbours, empty squares
// pass rays on, and every square notes what reached it. Forty rays of one LUT a cell each.
`default_nettype none

module cm_attack_array
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic clk_i,

    input wire logic    exchange_i,
    input wire pieces_t pieces_i,

    // From the cycle after exchange_i until the next.
    output attacks_t attacks_o,
    output logic     in_check_o
);
  // The rays leave time to gather only four cells' checkers before the register.
  logic [15:0] checks_q;
  assign in_check_o = checks_q != '0;

  // North, east, north-east, north-west, and then their opposites.
  function automatic int direction_of(int index);
    int forward;
    forward = index % 4 == 0 ? North : index % 4 == 1 ? East : index % 4 == 2 ? NorthEast : NorthWest;
    return index < 4 ? forward : -forward;
  endfunction

  always_ff @(posedge clk_i) begin : exchange
    plane_t pawns, knights, bishops, rooks, queens, kings, ours, theirs, empty, our_king;
    plane_t sliders, slider_ray, queen_ray, king_ray;
    plane_t by_pawn, by_minor, by_rook, by_queen, checkers, between;
    if (exchange_i) begin
      pawns = of_role(pieces_i, RolePawn);
      knights = of_role(pieces_i, RoleKnight);
      bishops = of_role(pieces_i, RoleBishop);
      rooks = of_role(pieces_i, RoleRook);
      queens = of_role(pieces_i, RoleQueen);
      kings = of_role(pieces_i, RoleKing);
      ours = pieces_i.ours;
      theirs = pieces_i.theirs;
      empty = ~(ours | theirs);
      our_king = ours & kings;

      attacks_o.pawn_east <= step(ours & pawns, NorthEast);
      attacks_o.pawn_west <= step(ours & pawns, NorthWest);
      attacks_o.knight <= knight_jumps(ours & knights);
      attacks_o.bishop <= diagonal(ours & bishops, empty);
      attacks_o.rook_files <= both_ways(ours & rooks, empty, North);
      attacks_o.rook_ranks <= both_ways(ours & rooks, empty, East);
      attacks_o.queen <= straight(ours & queens, empty) | diagonal(ours & queens, empty);
      attacks_o.king <= king_steps(our_king);

      by_pawn = beside(theirs & pawns) >> 8;
      by_minor = by_pawn | knight_jumps(theirs & knights);
      by_rook = '0;
      by_queen = king_steps(theirs & kings);
      checkers = theirs & (beside(our_king) << 8 & pawns | knight_jumps(our_king) & knights);
      between = '0;
      for (int index = 0; index < 8; index++) begin
        // Their rays pass through our king, which cannot hide behind itself.
        sliders = theirs & (index % 4 < 2 ? rooks : bishops);
        slider_ray = ray(sliders, empty | our_king, direction_of(index));
        queen_ray = ray(theirs & queens, empty | our_king, direction_of(index));
        if (index % 4 < 2) by_rook |= slider_ray;
        else by_minor |= slider_ray;
        by_queen |= queen_ray;
        // A check is blocked where its ray meets one that our king sends the other way.
        king_ray = ray(our_king, empty, -direction_of(index));
        checkers |= king_ray & (sliders | theirs & queens);
        between |= king_ray & (slider_ray | queen_ray);
      end
      attacks_o.by_pawn <= by_pawn;
      attacks_o.by_minor <= by_minor;
      attacks_o.by_rook <= by_minor | by_rook;
      attacks_o.guarded <= by_minor | by_rook | by_queen;
      attacks_o.evasions <= checkers | between & empty;
      for (int group = 0; group < 16; group++) checks_q[group] <= checkers[4*group+:4] != '0;
    end
  end
endmodule

`default_nettype wire
