// Ends a game by resignation, by agreement or by a fallen flag. The core knows nothing of these, so
// each game's ending is kept here.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_referee
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    input  wire settings_t  settings_i,
    input  wire item_e      chosen_i,
    input  wire news_t      news_i,
    // As the core has it.
    input  wire standing_t  standing_i,
    input  wire logic [1:0] can_mate_i,
    // The side to move has no time left.
    input  wire logic       fallen_i,
    // A pulse when the computer has weighed the offer of a draw.
    input  wire logic       weighed_i,
    input  wire opinion_t   opinion_i,

    output ending_e         ending_o,
    output standing_t       standing_o,
    output plea_t           plea_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  // The computer plays on when it is further ahead than this.
  localparam logic signed [15:0] DrawMargin = 16'sd25;

  // Chess, then Gomoku.
  ending_e endings_q[2];
  logic ongoing, two_players;

  assign ending_o = endings_q[settings_i.gomoku];
  assign ongoing = standing_o.verdict == VerdictOngoing;
  assign two_players = settings_i.mode == ModeTwo;

  always_comb begin
    standing_o = standing_i;
    if (ending_o != EndingNone) begin
      standing_o.black_lost = ending_o == EndingBlackResigned || ending_o == EndingBlackFlagged;
      case (ending_o)
        EndingAgreed: standing_o.verdict = VerdictAgreed;
        EndingFlagDrawn: standing_o.verdict = VerdictFlagDrawn;
        EndingWhiteResigned, EndingBlackResigned: standing_o.verdict = VerdictResigned;
        default: standing_o.verdict = VerdictFlag;
      endcase
    end
  end

  function automatic logic accepts();
    if (opinion_i.kind != OpinionScore) return 1'b0;
    if (settings_i.mode == ModeWhite) return opinion_i.score >= -DrawMargin;
    return opinion_i.score <= DrawMargin;
  endfunction

  function automatic ending_e next_ending();
    logic black_resigns;
    black_resigns = two_players ? standing_i.black_to_move : settings_i.mode == ModeBlack;
    if (news_i.began || chosen_i == ItemTakeBack) return EndingNone;
    if (!ongoing) return ending_o;
    if (fallen_i) begin
      if (!settings_i.gomoku && !can_mate_i[!standing_i.black_to_move]) return EndingFlagDrawn;
      return standing_i.black_to_move ? EndingBlackFlagged : EndingWhiteFlagged;
    end
    if (chosen_i == ItemResign && plea_o.resigning)
      return black_resigns ? EndingBlackResigned : EndingWhiteResigned;
    if ((chosen_i == ItemDraw && plea_o.drawing) || (weighed_i && accepts())) return EndingAgreed;
    return EndingNone;
  endfunction

  always_ff @(posedge clk_i) begin
    endings_q[settings_i.gomoku] <= next_ending();
    if (rst_i || news_i.moved || news_i.began || !ongoing) begin
      plea_o <= '0;
    end else if (chosen_i != ItemNone) begin
      plea_o <= '{
          resigning: chosen_i == ItemResign,
          drawing: chosen_i == ItemDraw && two_players,
          offered: chosen_i == ItemDraw && !two_players,
          declined: 1'b0
      };
    end else if (weighed_i) begin
      plea_o <= '{declined: !accepts(), default: 1'b0};
    end
    if (rst_i) endings_q <= '{EndingNone, EndingNone};
    else assert ($onehot0(plea_o));
  end
endmodule

`default_nettype wire
