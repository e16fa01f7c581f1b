// Finds the kings and rooks that may castle, as cm_setup walks the squares. The host may have marked
// the rooks, for Chess960; otherwise they are those in the corners, with their king on the e-file.
`default_nettype none

module cm_homes
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic clk_i,

    // As on cm_board, for the link's castling plane.
    input wire logic   erase_i,
    input wire logic   load_i,
    input wire plane_t plane_i,

    // After start_i, each piece once, from a1 to h8.
    input wire logic start_i,
    input wire row_t counted_i,

    // From the cycle after the last piece: the files, and the rights that the pieces bear out.
    output homes_t     homes_o,
    output logic [3:0] rights_o
);
  // White's first rank, then Black's.
  rank_t [1:0] marks_q;
  logic [1:0] king_seen_q;
  logic [1:0][1:0] rooks_seen_q;

  assign rights_o = rooks_seen_q & {{2{king_seen_q[1]}}, {2{king_seen_q[0]}}};

  always_ff @(posedge clk_i) begin : find
    logic standard, marked;
    logic [2:0] file;
    if (erase_i || load_i) marks_q <= load_i ? {plane_i[63:56], plane_i[7:0]} : '0;
    if (start_i) begin
      {king_seen_q, rooks_seen_q} <= '0;
    end else if (counted_i.role != RoleNone && counted_i.square[5:3] == {3{counted_i.black}}) begin
      standard = marks_q == '0;
      file = counted_i.square[2:0];
      marked = standard ? file == {3{file[0]}} : marks_q[counted_i.black][file];
      for (int side = 0; side < 2; side++) begin
        if (counted_i.black == 1'(side)) begin
          if (counted_i.role == RoleKing && (!standard || file == StandardHomes[side].king)) begin
            {king_seen_q[side], homes_o[side].king} <= {1'b1, file};
          end
          // The rooks that come before the king are on the long wing.
          for (int wing = 0; wing < 2; wing++) begin
            if (counted_i.role == RoleRook && marked && king_seen_q[side] == (wing == 0)) begin
              {rooks_seen_q[side][wing], homes_o[side].rooks[wing]} <= {1'b1, file};
            end
          end
        end
      end
    end
  end
endmodule

`default_nettype wire
