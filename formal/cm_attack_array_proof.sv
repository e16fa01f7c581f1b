// What cm_attack_array must find, square by square: each looks outward by files and ranks, with no
// planes and no shifts. A board is any in which no square belongs to both sides.
`default_nettype none

module cm_attack_array_proof
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic     clk_i, exchange_i, in_check_o,
    input wire pieces_t  pieces_i,
    input wire attacks_t attacks_o
);
  typedef struct packed {
    logic  ours;
    logic  theirs;
    role_t role;
  } man_t;

  localparam man_t OurKing = {2'b10, RoleKing};

  // Clockwise from north, so that even ones are straight, and the opposite is four on.
  localparam int LineFiles[8] = '{0, 1, 1, 1, 0, -1, -1, -1};
  localparam int LineRanks[8] = '{1, 1, 0, -1, -1, -1, 0, 1};
  localparam int JumpFiles[8] = '{1, 2, 2, 1, -1, -2, -2, -1};
  localparam int JumpRanks[8] = '{2, 1, -1, -2, -2, -1, 1, 2};
  localparam int Up = 0, UpRight = 1, Right = 2, DownRight = 3, Down = 4, DownLeft = 5, Left = 6, UpLeft = 7;

  function automatic logic is_on_board(int file, int rank);
    return file >= 0 && file < 8 && rank >= 0 && rank < 8;
  endfunction

  attacks_t expected, expected_q;
  logic [63:0] checks;
  logic in_check_q, exchanged_q;

  for (genvar square = 0; square < 64; square++) begin : g_square
    man_t here;
    // By direction: the neighbour, and who is a knight's jump away.
    man_t next[8], jump[8];
    assign here = {
      pieces_i.ours[square], pieces_i.theirs[square],
      pieces_i.role[2][square], pieces_i.role[1][square], pieces_i.role[0][square]
    };

    for (genvar way = 0; way < 8; way++) begin : g_way
      localparam int File = square % 8 + LineFiles[way], Rank = square / 8 + LineRanks[way];
      localparam int JumpFile = square % 8 + JumpFiles[way], JumpRank = square / 8 + JumpRanks[way];
      // The first man on the line, and the first who is not our king.
      man_t first, past_king;
      if (is_on_board(File, Rank)) begin : g_line
        assign next[way] = g_square[8*Rank+File].here;
        assign first = next[way].ours || next[way].theirs ? next[way] : g_square[8*Rank+File].g_way[way].first;
        assign past_king = next[way].theirs || next[way].ours && next[way] != OurKing ?
            next[way] : g_square[8*Rank+File].g_way[way].past_king;
      end else begin : g_edge
        assign {next[way], first, past_king} = '0;
      end
      if (is_on_board(JumpFile, JumpRank)) begin : g_jump
        assign jump[way] = g_square[8*JumpRank+JumpFile].here;
      end else begin : g_off
        assign jump[way] = '0;
      end
    end

    // Who reaches this square, a bit for each direction.
    logic [7:0] our_knight, our_bishop, our_rook, our_queen, our_king;
    logic [7:0] their_knight, their_bishop, their_rook, their_queen, their_king, sees_king, jumps_on_king;
    for (genvar way = 0; way < 8; way++) begin : g_reach
      assign our_knight[way] = jump[way] == {2'b10, RoleKnight};
      assign our_bishop[way] = way % 2 == 1 && g_way[way].first == {2'b10, RoleBishop};
      assign our_rook[way] = way % 2 == 0 && g_way[way].first == {2'b10, RoleRook};
      assign our_queen[way] = g_way[way].first == {2'b10, RoleQueen};
      assign our_king[way] = next[way] == OurKing;
      assign their_knight[way] = jump[way] == {2'b01, RoleKnight};
      assign their_bishop[way] = way % 2 == 1 && g_way[way].past_king == {2'b01, RoleBishop};
      assign their_rook[way] = way % 2 == 0 && g_way[way].past_king == {2'b01, RoleRook};
      assign their_queen[way] = g_way[way].past_king == {2'b01, RoleQueen};
      assign their_king[way] = next[way] == {2'b01, RoleKing};
      assign sees_king[way] = g_way[way].first == OurKing;
      assign jumps_on_king[way] = jump[way] == OurKing;
    end

    assign expected.pawn_east[square] = next[DownLeft] == {2'b10, RolePawn};
    assign expected.pawn_west[square] = next[DownRight] == {2'b10, RolePawn};
    assign expected.knight[square] = |our_knight;
    assign expected.bishop[square] = |our_bishop;
    assign expected.rook_files[square] = our_rook[Up] || our_rook[Down];
    assign expected.rook_ranks[square] = our_rook[Left] || our_rook[Right];
    assign expected.queen[square] = |our_queen;
    assign expected.king[square] = |our_king;

    logic by_pawn, by_minor, by_rook, blocks;
    assign by_pawn = next[UpLeft] == {2'b01, RolePawn} || next[UpRight] == {2'b01, RolePawn};
    assign by_minor = by_pawn || |their_knight || |their_bishop;
    assign by_rook = by_minor || |their_rook;
    assign {expected.by_pawn[square], expected.by_minor[square], expected.by_rook[square]} = {by_pawn, by_minor, by_rook};
    assign expected.guarded[square] = by_rook || |their_queen || |their_king;

    assign checks[square] = here.theirs && (
        here.role == RolePawn && (our_king[DownLeft] || our_king[DownRight]) ||
        here.role == RoleKnight && |jumps_on_king ||
        here.role == RoleBishop && |(sees_king & 8'b1010_1010) ||
        here.role == RoleRook && |(sees_king & 8'b0101_0101) ||
        here.role == RoleQueen && |sees_king);
    assign blocks = !here.ours && !here.theirs &&
        |((their_bishop | their_rook | their_queen) & {sees_king[3:0], sees_king[7:4]});
    assign expected.evasions[square] = checks[square] || blocks;
  end

  initial exchanged_q = 1'b0;
  always @(posedge clk_i) if (exchange_i) {exchanged_q, in_check_q, expected_q} <= {1'b1, |checks, expected};

  always_comb begin
    assume ((pieces_i.ours & pieces_i.theirs) == '0);
    if (exchanged_q) begin
      finds_the_attacks: assert (attacks_o == expected_q);
      finds_the_check: assert (in_check_o == in_check_q);
    end
  end
endmodule

bind cm_attack_array cm_attack_array_proof u_proof (.*);

`default_nettype wire
