// Reads the game back from its core: how it stands, the notation of any moves that are new, and the
// position on view. It leaves the core at the game's end, as it found it.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_survey
  import cm_chess_link_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
  import cm_session_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire logic       gomoku_i,

    // High until the pulse of done_o.
    input  wire logic       run_i,
    output logic            done_o,
    // The console itself has changed the game's end since the last survey.
    input  wire logic       changed_i,
    // The game is another than that of the last survey.
    input  wire logic       switched_i,
    // The ply to view, which follows standing_o.
    input  wire logic [9:0] ply_i,

    output ask_t            ask_o,
    input  wire answer_t    answer_i,
    output chore_t          chore_o,
    input  wire logic       chore_done_i,
    // From cm_game_log and cm_captures.
    input  wire logic [9:0] at_i,
    input  wire note_t      last_i,

    output standing_t       standing_o,
    // The sides with the material to mate at the game's end: White, then Black.
    output logic      [1:0] can_mate_o,
    output view_t           view_o,
    // A host has changed the game since the last survey. It holds for a cycle after done_o.
    output logic            replaced_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  typedef enum logic [3:0] {
    Stand,
    Identify,
    Weigh,
    Rewind,
    ReadBefore,
    FindRivals,
    Step,
    Remark,
    Seek,
    Inspect,
    Read,
    Count,
    Tally,
    Return
  } state_e;

  state_e state_q;
  // The moves before this one are in the log, with their remarks.
  logic [9:0] noted_q;
  // Tells a host's changes: bits of the chess core's key, or the last stone.
  logic [15:0] print_q;
  logic other_length_q, in_check_q;
  logic [9:0] ply_q;
  square_t king_q;

  assign view_o = {
    ply_q, standing_o.black_to_move ^ standing_o.plies[0] ^ ply_q[0], in_check_q, king_q, last_i
  };
  assign done_o = state_q == Return && chore_done_i;

  always_comb begin
    {ask_o, chore_o} = '0;
    if (run_i) begin
      case (state_q)
        Stand, Inspect: ask_o = ask(IdLook, gomoku_i ? cm_gomoku_link_pkg::OpStatus : OpStatus, '0);
        Identify: if (!gomoku_i) ask_o = ask(IdLook, OpReadKey, '0);
        Weigh: begin
          ask_o = ask(IdLook, cm_link_pkg::OpReadRegister, RegisterCanMate);
          if (gomoku_i) ask_o.arg = cm_gomoku_link_pkg::RegisterRule;
        end
        Rewind, Step: chore_o = {ChoreWalk, noted_q};
        ReadBefore, Read: chore_o.kind = ChoreRead;
        FindRivals: chore_o.kind = ChoreFindRivals;
        Remark: chore_o.kind = ChoreRemark;
        Seek: chore_o = {ChoreWalk, ply_i};
        Count: chore_o.kind = ChoreCount;
        Tally: chore_o = {ChoreTally, ply_i};
        default: chore_o = {ChoreWalk, standing_o.plies};
      endcase
    end
  end

  function automatic verdict_e chess_verdict();
    if (answer_i.data[39:32] != '0) return VerdictRefused;
    case (answer_i.arg[2:0])
      OutcomeCheckmate: return VerdictCheckmate;
      OutcomeStalemate: return VerdictStalemate;
      OutcomeInsufficientMaterial: return VerdictMaterial;
      OutcomeFiftyMoves: return VerdictFiftyMoves;
      OutcomeRepetition: return VerdictRepetition;
      default: return answer_i.data[9:0] == 10'(LogPlies) ? VerdictLogFull : VerdictOngoing;
    endcase
  endfunction

  function automatic verdict_e gomoku_verdict();
    if (answer_i.arg[1:0] == cm_gomoku_link_pkg::OutcomeOngoing) return VerdictOngoing;
    return answer_i.arg[1:0] == cm_gomoku_link_pkg::OutcomeDraw ? VerdictFullBoard : VerdictFive;
  endfunction

  // A core that is in a host's hands counts as having no moves, so that none is taken back.
  task automatic stand();
    standing_t standing;
    standing = standing_o;
    standing.verdict = gomoku_i ? gomoku_verdict() : chess_verdict();
    if (answer_i.refused) standing.verdict = VerdictRefused;
    standing.black_to_move = gomoku_i ? !answer_i.arg[2] : answer_i.arg[4];
    standing.black_lost = standing.black_to_move;
    standing.plies = standing.verdict == VerdictRefused ? '0 : answer_i.data[9:0];
    standing_o     <= standing;
    other_length_q <= standing.plies != standing_o.plies;
  endtask

  task automatic identify();
    logic [15:0] print;
    logic replaced;
    print = answer_i.data[31:16];
    replaced = !changed_i && (other_length_q || print != print_q);
    print_q    <= print;
    replaced_o <= replaced && !switched_i;
    if (replaced || switched_i) noted_q <= '0;
    else if (noted_q > standing_o.plies) noted_q <= standing_o.plies;
  endtask

  task automatic advance();
    state_q <= state_e'(state_q + 1'b1);
    case (state_q)
      Stand: stand();
      Identify: identify();
      Weigh: {can_mate_o, standing_o.exact_five} <= {answer_i.data[1:0], answer_i.data[0]};
      // Stones need no remarks, and taking them back has copied them.
      Rewind, Remark: begin
        state_q <= gomoku_i || at_i == standing_o.plies ? Seek : ReadBefore;
        if (gomoku_i) noted_q <= standing_o.plies;
      end
      FindRivals: noted_q <= noted_q + 1'b1;
      Inspect: begin
        ply_q      <= ply_i;
        in_check_q <= answer_i.arg[3] && !answer_i.refused;
        king_q     <= answer_i.arg[13:8];
      end
      Return: state_q <= Stand;
      default: ;
    endcase
  endtask

  // Not always_ff: Verilator 5.052 takes the tasks for other processes.
  always @(posedge clk_i) begin
    if (rst_i) begin
      state_q    <= Stand;
      standing_o <= '0;
      ply_q      <= '0;
    end else if (run_i) begin
      if (ask_o.valid ? answer_i.answered : chore_o.kind == ChoreNone || chore_done_i) advance();
    end else begin
      replaced_o <= 1'b0;
      assert (state_q == Stand);
    end
  end
endmodule

`default_nettype wire
