// Which sides have the material to mate, given the other's help. Only a fallen flag asks, so it is
// built small: it looks at a square a cycle.
`default_nettype none

module cm_mating_material
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // The position holds while busy_o, which rises after start_i.
    input wire logic    start_i,
    input wire pieces_t pieces_i,
    input wire logic    black_i,

    output logic       busy_o,
    // White, then Black.
    output logic [1:0] can_mate_o
);
  square_t square_q;
  // By side: it has a pawn, a rook or a queen; a knight; a bishop.
  logic [1:0] mater_q, knight_q, bishop_q;
  // Of either side. The shades are those of the bishops' squares.
  logic [1:0] shades_q;
  logic pawn_q, rook_q, second_knight_q;

  // A lone knight needs another piece than a queen to hem the king in, and bishops of one shade need
  // a pawn or a knight.
  assign can_mate_o = mater_q | knight_q & {2{second_knight_q || pawn_q || rook_q || bishop_q != '0}} |
      bishop_q & {2{&shades_q || pawn_q || knight_q != '0}};

  always_ff @(posedge clk_i) begin : count
    role_t role;
    logic side;
    if (start_i) begin
      {square_q, mater_q, knight_q, bishop_q, shades_q, pawn_q, rook_q, second_knight_q} <= '0;
      busy_o <= 1'b1;
    end else if (busy_o) begin
      role = role_at(pieces_i, square_q);
      side = pieces_i.theirs[square_q] != black_i;
      if (role inside {RolePawn, RoleRook, RoleQueen}) mater_q[side] <= 1'b1;
      if (role == RolePawn) pawn_q <= 1'b1;
      if (role == RoleRook) rook_q <= 1'b1;
      if (role == RoleKnight) {knight_q[side], second_knight_q} <= {1'b1, knight_q != '0};
      if (role == RoleBishop) {bishop_q[side], shades_q[square_q[0]^square_q[3]]} <= '1;
      square_q <= square_q + 6'd1;
      busy_o   <= !(&square_q);
    end
    if (rst_i) busy_o <= 1'b0;
    else assert (!(start_i && busy_o));
  end
endmodule

`default_nettype wire
