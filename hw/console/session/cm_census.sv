// Counts the chess pieces on view, a square a cycle: for the material balance, and to name the cause
// when the core refuses a position.
`default_nettype none

module cm_census
  import cm_chess_link_pkg::*;
  import cm_console_pkg::*;
  import cm_session_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    input  wire chore_e     chore_i,
    output logic            done_o,

    // The square is zero with no chore.
    output square_t         square_o,
    input  wire logic [3:0] piece_i,

    output census_t         census_o
);
  typedef struct packed {
    // It stops at 31.
    logic [4:0] pieces;
    logic       king;
  } army_t;

  army_t [1:0] armies_q;
  logic signed [8:0] balance_q;
  logic second_king_q, stray_pawn_q;
  logic black;
  role_t role;

  assign {black, role} = piece_i;

  function automatic logic [8:0] worth();
    case (role)
      RolePawn: return 9'd1;
      RoleKnight, RoleBishop: return 9'd3;
      RoleRook: return 9'd5;
      RoleQueen: return 9'd9;
      default: return '0;
    endcase
  endfunction

  function automatic misfit_e misfit();
    if (second_king_q || !armies_q[0].king || !armies_q[1].king) return MisfitKings;
    if (armies_q[0].pieces > 5'd16 || armies_q[1].pieces > 5'd16) return MisfitCrowd;
    return stray_pawn_q ? MisfitPawn : MisfitCheck;
  endfunction

  task automatic count();
    army_t army;
    army = armies_q[black];
    armies_q[black] <= {army.pieces + 5'(army.pieces != '1), army.king || role == RoleKing};
    balance_q <= balance_q + (black ? -worth() : worth());
    if (role == RoleKing && army.king) second_king_q <= 1'b1;
    if (role == RolePawn && square_o[5:3] == {3{square_o[5]}}) stray_pawn_q <= 1'b1;
  endtask

  always_ff @(posedge clk_i) begin
    if (rst_i || done_o) begin
      {done_o, square_o, armies_q, balance_q, second_king_q, stray_pawn_q} <= '0;
      census_o.balance <= balance_q;
      census_o.misfit  <= misfit();
    end else if (chore_i == ChoreCount) begin
      {done_o, square_o} <= 7'(square_o) + 1'b1;
      if (role != RoleNone) count();
      if (square_o == 6'o04 || square_o == 6'o74) census_o.king_at_home[square_o[5]] <= role == RoleKing;
    end

    if (!rst_i && chore_i != ChoreCount) assert (square_o == '0 && !done_o);
  end
endmodule

`default_nettype wire
