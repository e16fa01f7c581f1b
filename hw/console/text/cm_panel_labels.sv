// The words of the side panel, apart from its buttons.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_panel_labels
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
  import cm_layout_pkg::*;
  import cm_label_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       painting_i,

    input  wire settings_t  settings_i,
    input  wire logic       flipped_i,
    input  wire standing_t  standing_i,
    input  wire view_t      view_i,
    input  wire logic [8:0] top_row_i,
    input  wire logic       thinking_i,
    input  wire opinion_t   opinion_i,
    input  wire plea_t      plea_i,
    input  wire clocks_t    clocks_i,
    input  wire census_t    census_i,
    input  wire captures_t  captures_i,
    input  wire draft_t     draft_i,

    // The label follows the row and the column by two cycles.
    input  wire logic [4:0] row_i,
    input  wire logic [4:0] column_i,
    output label_t          label_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  localparam logic [4:0] ClockColumns = 5'd8;
  localparam logic [4:0] LeadColumn = 5'd15;
  localparam logic [4:0] DepthColumn = 5'd10;

  // The player whose rows these are, and that player's time and captures.
  logic black_q;
  time_t left_q;
  logic [2:0] role_q;
  logic [3:0] count_q;
  logic [4:0] figure_column_q;
  logic [13:0] advantage_q;

  function automatic logic ongoing();
    return standing_i.verdict == VerdictOngoing;
  endfunction

  // The roles that a player has taken stand side by side, three columns each.
  task automatic find_player();
    logic black;
    logic [4:0] column;
    black = (row_i < ListRow) != (flipped_i && !settings_i.gomoku);
    black_q <= black;
    left_q  <= clocks_i.left[black];
    count_q <= '0;
    column = '0;
    for (int i = 0; i < 5; i++) begin
      if (captures_i[black][i] != '0) begin
        if (column_i >= column)
          {role_q, count_q, figure_column_q} <= {3'(i + 1), captures_i[black][i], column};
        column = column + 5'd3;
      end
    end
  endtask

  function automatic phrase_t turn();
    if (is_drawn(standing_i.verdict)) return PhraseDraw;
    if (settings_i.gomoku) begin
      if (is_won(standing_i.verdict)) return standing_i.black_lost ? PhraseWhite : PhraseBlack;
      return view_i.black_to_move ? PhraseBlack : PhraseWhite;
    end
    if (is_won(standing_i.verdict)) return result_phrase(standing_i.verdict, standing_i.black_lost);
    return view_i.black_to_move ? PhraseBlackToMove : PhraseWhiteToMove;
  endfunction

  function automatic label_t news();
    if (thinking_i) return plain(PhraseThinking, StyleAccent);
    if (settings_i.gomoku && is_won(standing_i.verdict)) return plain(PhraseWins, StyleAccent);
    if (!ongoing()) return plain(verdict_phrase(standing_i.verdict, 1'b0), StyleAccent);
    if (view_i.ply != standing_i.plies) return plain(PhraseReviewing, StyleAccent);
    if (plea_i.declined)
      return plain(settings_i.gomoku ? PhraseDeclined : PhraseDrawDeclined, StyleAccent);
    if (settings_i.gomoku) return plain(PhraseToMove, StylePlain);
    return view_i.in_check ? plain(PhraseCheck, StyleAlert) : '0;
  endfunction

  // The last twenty seconds show their tenths.
  function automatic label_t clock(input logic [4:0] first);
    logic short;
    logic [7:0] tenths;
    short = left_q.minutes == '0 && left_q.seconds < 6'd20;
    tenths = {left_q.seconds[4:0], 3'b0} + 8'({left_q.seconds[4:0], 1'b0}) + 8'(left_q.tenths);
    clock = from_column(first, short ? PhraseShortTime : PhraseTime, StyleIdle, 14'(left_q.seconds));
    clock.last = first + ClockColumns - 1'b1;
    if (short) clock.number = 14'(tenths);
    else if (column_i < first + 5'd4) clock.number = 14'(left_q.minutes);
    if (black_q == standing_i.black_to_move && (ongoing() || left_q == '0))
      clock.style = short ? StyleUrgent : StyleDark;
  endfunction

  function automatic label_t player();
    logic [4:0] first;
    phrase_t name;
    first = (settings_i.gomoku ? GomokuLastColumn : ChessLastColumn) + 1'b1 - ClockColumns;
    if (clocks_i.timed && column_i >= first) return clock(first);
    if (settings_i.mode == ModeTwo) name = black_q ? PhraseBlack : PhraseWhite;
    else if (computer_to_move(settings_i.mode, black_q))
      name = black_q ? PhraseBlackLevel : PhraseWhiteLevel;
    else name = black_q ? PhraseBlackYou : PhraseWhiteYou;
    return from_column('0, name, StylePlain, 14'(level_of(settings_i)));
  endfunction

  function automatic label_t captures();
    logic signed [8:0] lead;
    lead = black_q ? -census_i.balance : census_i.balance;
    if (column_i >= LeadColumn && lead > 0)
      return from_column(LeadColumn, lead < 10 ? PhraseSmallLead : PhraseLargeLead, StylePlain,
                         lead > 99 ? 14'd99 : 14'(lead[6:0]));
    if (count_q == '0) return '0;
    return from_column(figure_column_q, figure(role_q), black_q ? StylePlain : StyleDim,
                       count_q == 4'd1 ? '0 : 14'(count_q));
  endfunction

  function automatic label_t score();
    phrase_t win;
    logic [8:0] moves_to_win;
    moves_to_win = 9'(14'(cm_chess_link_pkg::Mate + 16'sd1) - advantage_q) >> 1;
    if (opinion_i.kind == OpinionBook) return plain(PhraseBookMove, StyleDim);
    if (advantage_q >= 14'(cm_chess_link_pkg::MateBound)) begin
      if (settings_i.gomoku) win = opinion_i.score < 0 ? PhraseBlackWinsIn : PhraseWhiteWinsIn;
      else win = opinion_i.score < 0 ? PhraseBlackMatesIn : PhraseWhiteMatesIn;
      return from_column('0, win, StylePlain, 14'(moves_to_win));
    end
    if (column_i >= DepthColumn)
      return from_column(DepthColumn, PhraseDepth, StyleDim, 14'(opinion_i.depth));
    return from_column('0, advantage_q < 14'd1000 ? PhraseSmallScore : PhraseLargeScore, StylePlain,
                       advantage_q > 14'd9999 ? 14'd9999 : advantage_q);
  endfunction

  function automatic label_t in_game();
    logic shows_opinion;
    shows_opinion = !settings_i.score_hidden && opinion_i.kind != OpinionNone;
    case (row_i)
      TurnRow: return plain(turn(), StylePlain);
      NewsRow: return news();
      TopPlayerRow, BottomPlayerRow: return player();
      TopPlayerRow + 5'd1: begin
        if (!settings_i.gomoku) return captures();
        return standing_i.exact_five ? plain(PhraseExactFive, StyleDim) : '0;
      end
      BottomPlayerRow + 5'd1:
        return settings_i.gomoku ? from_column('0, PhraseStones, StyleDim, 14'(view_i.ply)) : captures();
      ScoreRow: return shows_opinion ? score() : '0;
      LineRow, LineRow + 5'd1:
        return shows_opinion && opinion_i.kind == OpinionScore ? plain(PhraseLine, StyleDim) : '0;
      default:
        return from_column('0, settings_i.gomoku ? PhraseListedStones : PhraseListedMove, StyleSheet,
                           {4'b0, 10'(top_row_i) + {5'b0, row_i - ListRow + 5'd1}});
    endcase
  endfunction

  function automatic phrase_t misfit(input logic second_row);
    case (census_i.misfit)
      MisfitKings: return second_row ? PhraseOneKing : PhraseEachSide;
      MisfitCrowd: return second_row ? PhraseCrowded : PhraseNoSide;
      MisfitPawn: return second_row ? PhraseEndRank : PhraseNoPawn;
      default: return second_row ? PhraseInCheck : PhraseIdleSide;
    endcase
  endfunction

  function automatic label_t in_set_up();
    case (row_i)
      TurnRow: return plain(PhraseSetUp, StyleAccent);
      MessageRow, MessageRow + 5'd1: begin
        if (draft_i.refused) return plain(misfit(row_i != MessageRow), StyleAlert);
        return plain(row_i == MessageRow ? PhraseDragOn : PhraseDragOff, StyleDim);
      end
      WhiteCastlesRow: return plain(PhraseWhiteCastles, StyleDim);
      BlackCastlesRow: return plain(PhraseBlackCastles, StyleDim);
      default: return '0;
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    if (painting_i && row_i < ButtonRow) begin
      find_player();
      advantage_q <= 14'(opinion_i.score < 0 ? -opinion_i.score : opinion_i.score);
      if (settings_i.screen == ScreenSetUp) label_o <= in_set_up();
      else label_o <= in_game();
    end
  end
endmodule

`default_nettype wire
