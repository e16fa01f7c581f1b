// Which castling the pieces leave room for, from any files. It works beside the attack array, so that
// only the test of the king's way against their attacks is left for the next beat.
`default_nettype none

module cm_castling
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic clk_i,

    input wire logic    exchange_i,
    input wire pieces_t pieces_i,
    input wire state_t  state_i,
    input wire homes_t  homes_i,

    // Short, then long. From the cycle after exchange_i until the next.
    output wing_t [1:0] wings_o
);
  // The files that a piece enters on its way.
  function automatic rank_t entered(logic [2:0] from, logic [2:0] to);
    return 8'hfe << from & ~(8'hfe << to) | ~(8'hff << from) & 8'hff << to;
  endfunction

  always_ff @(posedge clk_i) begin : survey
    home_t home;
    logic [1:0] rights;
    rank_t king, rook, walked, crossed, others;
    if (exchange_i) begin
      home   = homes_i[state_i.black];
      rights = state_i.black ? state_i.castling[3:2] : state_i.castling[1:0];
      king   = 8'b1 << home.king;
      for (int wing = 0; wing < 2; wing++) begin
        rook = 8'b1 << home.rooks[wing];
        walked = entered(home.king, king_lands_on(wing == 0));
        crossed = walked | entered(home.rooks[wing], rook_lands_on(wing == 0));
        others = (pieces_i.ours[7:0] | pieces_i.theirs[7:0]) & ~king & ~rook;
        wings_o[wing].rook   <= rights[wing] && (crossed & others) == '0 ? rook : '0;
        wings_o[wing].walked <= walked | king;
        // A right outlives neither its king's first move nor its rook's.
        if (rights[wing]) assert ((pieces_i.ours[7:0] & (king | rook)) == (king | rook));
      end
    end
  end
endmodule

`default_nettype wire
