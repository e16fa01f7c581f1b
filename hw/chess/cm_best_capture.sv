// Each cell yields its capture value, victim minus cheapest aggressor, and the tree finds the best:
// bit by bit from the top, cells that lack a bit which another has drop out.
`default_nettype none

module cm_best_capture
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_moves_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // The inputs hold while busy_o, which rises after start_i.
    input wire logic     start_i,
    input wire pieces_t  pieces_i,
    input wire attacks_t attacks_i,

    output logic       busy_o,
    // The cells with the best value, and that value in pawns.
    output plane_t     winners_o,
    output logic [7:0] gain_o
);
  // Cells count from the worst capture, so that values are unsigned.
  localparam int Offset = 8;
  localparam int Bits = 5;
  localparam logic [4:0][3:0] Values = {4'd9, 4'd5, 4'd3, 4'd1, 4'd0};

  logic [Bits-1:0] asking_q, best_q;
  assign busy_o = asking_q != '0;
  assign gain_o = 8'(best_q) - 8'(Offset);

  // The cells whose value has the bit that `asking` selects.
  function automatic plane_t value_bit(pieces_t pieces, attacks_t attacks, logic [Bits-1:0] asking);
    plane_t [4:0] victims, attackers;
    plane_t cells, reply;
    victims = {
      of_role(pieces, RoleQueen),
      of_role(pieces, RoleRook),
      of_role(pieces, RoleBishop) | of_role(pieces, RoleKnight),
      of_role(pieces, RolePawn),
      64'd0
    };
    attackers = {
      attacks.queen,
      attacks.rook_files | attacks.rook_ranks,
      attacks.knight | attacks.bishop,
      attacks.pawn_east | attacks.pawn_west,
      attacks.king
    };
    cells = '0;
    for (int aggressor = 4; aggressor >= 0; aggressor--) begin
      reply = '0;
      for (int victim = 1; victim < 5; victim++) begin
        reply |= plane_if(
            (asking & (Bits'(Offset) + Bits'(Values[victim]) - Bits'(Values[aggressor]))) != '0,
            victims[victim]
        );
      end
      cells = aggressor == 4 ? reply : attackers[aggressor] & reply | ~attackers[aggressor] & cells;
    end
    return cells;
  endfunction

  always_ff @(posedge clk_i) begin : narrow
    plane_t ahead;
    if (start_i) begin
      asking_q <= 1 << (Bits - 1);
      best_q <= '0;
      winners_o <= pieces_i.theirs & our_attacks(attacks_i);
    end else if (busy_o) begin
      asking_q <= asking_q >> 1;
      ahead = winners_o & value_bit(pieces_i, attacks_i, asking_q);
      if (ahead != '0) begin
        winners_o <= ahead;
        best_q <= best_q | asking_q;
      end
    end
    if (rst_i) asking_q <= '0;
  end
endmodule

`default_nettype wire
