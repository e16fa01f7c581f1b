// Finds what algebraic notation says of a chess move. The core tells which like pieces could have
// gone to the same square, what the move took, and whether it checks.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_scribe
  import cm_chess_link_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
  import cm_session_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    // ChoreRemark must follow the move's Commit at once, while that is still the answer.
    input  wire chore_e     chore_i,
    output logic            done_o,
    output ask_t            ask_o,
    input  wire answer_t    answer_i,

    // The move, and the pieces before it. The square is zero with no chore.
    input  wire move_t      move_i,
    output square_t         square_o,
    input  wire logic [3:0] piece_i,

    output logic            remark_valid_o,
    output remark_t         remark_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  // Squares are visited as their difference from the move's origin, which so comes first.
  square_t step_q;
  logic [3:0] mover_q;
  logic rivalled_q, file_shared_q, rank_shared_q, remarking_q;
  logic [6:0] played_q;
  logic finding, rival, passes;

  assign finding = chore_i == ChoreFindRivals;
  assign square_o = finding ? step_q ^ move_i.from : '0;
  // A pawn names its file whenever it captures.
  assign rival = finding && step_q != '0 && piece_i == mover_q && mover_q[2:0] != RolePawn;
  assign passes = finding && (!rival || answer_i.answered);
  assign remark_valid_o = chore_i == ChoreRemark && answer_i.answered;
  assign done_o = remark_valid_o || (passes && step_q == '1);

  assign remark_o = '{
      role: played_q[2:0],
      captured: played_q[6] ? RoleNone : played_q[5:3],
      castles: played_q[6],
      names_file: played_q[2:0] == RolePawn ? played_q[5:3] != RoleNone
                                            : rivalled_q && (!file_shared_q || rank_shared_q),
      names_rank: file_shared_q,
      checks: answer_i.arg[3]
  };

  always_comb begin
    ask_o = '0;
    if (rival) ask_o = ask(IdLook, OpTargets, 16'(square_o));
    else if (chore_i == ChoreRemark) ask_o = ask(IdLook, OpStatus, '0);
  end

  always_ff @(posedge clk_i) begin
    remarking_q <= chore_i == ChoreRemark;
    if (!remarking_q) played_q <= answer_i.data[6:0];

    if (rst_i) begin
      step_q <= '0;
    end else if (passes) begin
      step_q <= step_q + 1'b1;
      if (step_q == '0) begin
        mover_q <= piece_i;
        {rivalled_q, file_shared_q, rank_shared_q} <= '0;
      end else if (rival && answer_i.data[move_i.to]) begin
        rivalled_q <= 1'b1;
        if (step_q[2:0] == '0) file_shared_q <= 1'b1;
        if (step_q[5:3] == '0) rank_shared_q <= 1'b1;
      end
    end

    if (!rst_i && !finding) assert (step_q == '0);
  end
endmodule

`default_nettype wire
