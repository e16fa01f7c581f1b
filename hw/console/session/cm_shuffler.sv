// Lays out a Chess960 start position on the pieces on view, each of the 960 equally likely. It drops
// a bishop on each shade, the queen and the knights on free files, and the king between the rooks.
`default_nettype none

module cm_shuffler
  import cm_chess_link_pkg::*;
  import cm_console_pkg::*;
  import cm_session_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    // From a shift register, so that they are all new every third cycle.
    input  wire logic [2:0] random_i,

    input  wire chore_e     chore_i,
    output logic            done_o,

    // Both are zero with no chore.
    output square_t         square_o,
    output edit_t           edit_o
);
  localparam logic [7:0][2:0] Order = {
    RoleRook, RoleKing, RoleRook, RoleKnight, RoleKnight, RoleQueen, RoleBishop, RoleBishop
  };
  localparam logic [3:0] Bishops = 4'd2, Drawn = 4'd5;

  role_t [7:0] rank_q;
  logic [3:0] placed_q;
  logic [1:0] pause_q;
  logic [2:0] file_q;
  logic writing;

  assign writing = placed_q[3];
  assign done_o  = writing && square_o == '1;

  always_comb begin
    edit_o = '0;
    if (writing) begin
      edit_o.write = 1'b1;
      if (square_o[5:4] == {2{square_o[5]}})
        edit_o.piece = {square_o[5], square_o[3] == square_o[5] ? rank_q[square_o[2:0]] : RolePawn};
    end
  end

  task automatic place();
    logic [2:0] file;
    file = placed_q >= Drawn ? file_q : {random_i[2:1], placed_q < Bishops ? placed_q[0] : random_i[0]};
    if (placed_q >= Drawn) file_q <= file_q + 1'b1;
    if (rank_q[file] == RoleNone) begin
      rank_q[file] <= Order[placed_q[2:0]];
      placed_q     <= placed_q + 1'b1;
    end
  endtask

  always_ff @(posedge clk_i) begin
    if (rst_i || done_o) begin
      {rank_q, placed_q, pause_q, file_q, square_o} <= '0;
    end else if (writing) begin
      square_o <= square_o + 1'b1;
      assert (chore_i == ChoreShuffle);
    end else if (chore_i == ChoreShuffle) begin
      pause_q <= pause_q + 1'b1;
      if (pause_q == '0) place();
    end
  end
endmodule

`default_nettype wire
