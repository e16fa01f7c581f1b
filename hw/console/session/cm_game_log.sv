// The console's copy of the game, and the walk that brings the core to any ply of it.
// Each move is copied as the core takes it back, so the walk forward restores just what was there.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_game_log
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
  import cm_session_pkg::*;
(
    input  wire logic       clk_i,
    // Also high when the core is given another game while it stands before its end.
    input  wire logic       rst_i,
    input  wire logic       gomoku_i,
    input  wire logic [9:0] plies_i,

    input  wire chore_t     chore_i,
    output logic            done_o,
    output ask_t            ask_o,
    input  wire answer_t    answer_i,

    // The plies that the core now holds. Between the session's jobs they are all of them.
    output logic [9:0]      at_o,
    // The remark is for the move before at_o.
    input  wire logic       remark_valid_i,
    input  wire remark_t    remark_i,

    // A move follows its ply by one cycle. With no read, it is the move at at_o.
    input  wire logic       read_i,
    input  wire logic [9:0] ply_i,
    output note_t           note_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  (* no_rw_check *) logic [14:0] moves[1024];
  (* no_rw_check *) logic [$bits(remark_t)-1:0] remarks[1024];

  logic [9:0] behind_q, read_ply;
  // note_o has caught up with at_o.
  logic current_q;
  logic walking, backward;

  assign at_o = plies_i - behind_q;
  assign read_ply = read_i ? ply_i : at_o;
  assign walking = chore_i.kind == ChoreWalk && chore_i.ply != at_o;
  assign backward = chore_i.ply < at_o;
  assign done_o = chore_i.kind == ChoreWalk && chore_i.ply == at_o;

  function automatic logic [7:0] opcode();
    if (!gomoku_i) return backward ? cm_chess_link_pkg::OpTakeBack : cm_chess_link_pkg::OpCommit;
    if (backward) return cm_gomoku_link_pkg::OpTakeBack;
    if (note_o.move[9:0] == cm_gomoku_link_pkg::NoCell) return cm_gomoku_link_pkg::OpPass;
    return cm_gomoku_link_pkg::OpPlace;
  endfunction

  assign ask_o = walking && current_q ? ask(IdLook, opcode(), 16'(note_o.move)) : '0;

  always_ff @(posedge clk_i) begin
    current_q <= walking && !answer_i.answered;
    if (walking && answer_i.answered) behind_q <= behind_q + (backward ? 10'd1 : '1);
    if (rst_i) behind_q <= '0;
    else if (walking) assert (!read_i && chore_i.ply <= plies_i);
  end

  always_ff @(posedge clk_i) begin
    note_o <= {remarks[read_ply], moves[read_ply]};
    if (walking && backward && answer_i.answered) moves[at_o-1'b1] <= answer_i.arg[14:0];
    if (remark_valid_i) remarks[at_o-1'b1] <= remark_i;
  end
endmodule

`default_nettype wire
