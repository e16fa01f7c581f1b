// The words and the look of each row of a menu, and of each button.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_control_labels
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
  import cm_layout_pkg::*;
  import cm_label_pkg::*;
#(
    parameter bit HasGomoku = 1'b1
) (
    input  wire logic      clk_i,
    input  wire logic      painting_i,

    input  wire settings_t settings_i,
    input  wire standing_t standing_i,
    input  wire plea_t     plea_i,
    input  wire logic      hinting_i,
    input  wire draft_t    draft_i,

    // The label follows the control by one cycle.
    input  wire control_t  control_i,
    input  wire logic      hovered_i,
    output label_t         label_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  function automatic logic ongoing();
    return standing_i.verdict == VerdictOngoing;
  endfunction

  function automatic logic has_result();
    return is_won(standing_i.verdict) || is_drawn(standing_i.verdict);
  endfunction

  function automatic phrase_t phrase();
    phrase = '0;
    case (control_i.choice.item)
      ItemTitle: begin
        phrase = verdict_phrase(standing_i.verdict, 1'b1);
        if (settings_i.screen == ScreenColours) phrase = PhraseColours;
      end
      ItemSubtitle:
        phrase = has_result() ? result_phrase(standing_i.verdict, standing_i.black_lost) : PhraseTip;
      ItemMenuButton: phrase = PhraseMenu;
      ItemFirst: phrase = PhraseFirst;
      ItemPrevious: phrase = PhrasePrevious;
      ItemNext: phrase = PhraseNext;
      ItemLast: phrase = PhraseLast;
      ItemTakeBack: phrase = PhraseUndo;
      ItemHint: phrase = ongoing() ? PhraseHint : PhraseBest;
      ItemFlip: phrase = PhraseFlip;
      ItemDraw: phrase = plea_i.drawing ? PhraseAccept : PhraseDraw;
      ItemResign: phrase = plea_i.resigning ? PhraseSure : PhraseResign;
      ItemPiece: begin
        phrase = figure(control_i.choice.index[2:0]);
        phrase.length = 5'd2;
      end
      ItemSideToMove: phrase = draft_i.black_to_move ? PhraseBlackToMove : PhraseWhiteToMove;
      ItemCastling: phrase = control_i.choice.index[0] ? PhraseLong : PhraseShort;
      ItemClear: phrase = PhraseClear;
      ItemInitial: phrase = PhraseInitial;
      ItemCancel: phrase = PhraseCancel;
      ItemPlay: phrase = PhrasePlay;
      ItemChess: phrase = PhraseChess;
      ItemChess960: phrase = PhraseChess960;
      ItemGomoku: phrase = PhraseGomoku;
      ItemRule: phrase = settings_i.exact_five ? PhraseExactFive : PhraseFiveOrMore;
      ItemNewGame: phrase = settings_i.chess960 && !settings_i.gomoku ? PhraseNewChess960 : PhraseNewGame;
      ItemResume: phrase = PhraseResume;
      ItemColours: phrase = PhraseColours;
      ItemScore: phrase = settings_i.score_hidden ? PhraseScoreHidden : PhraseScoreShown;
      ItemSetUp: phrase = PhraseSetUp;
      ItemStartScreen: phrase = PhraseStartScreen;
      ItemBack: phrase = PhraseBack;
      ItemMode: begin
        phrase = settings_i.mode == ModeWhite ? PhrasePlayWhite : PhrasePlayBlack;
        if (settings_i.mode == ModeTwo) phrase = PhraseTwoPlayers;
      end
      ItemLevel: phrase = settings_i.gomoku ? PhraseLevel : LevelPhrases[settings_i.chess_level];
      ItemClock: phrase = ClockPhrases[settings_i.clock];
      ItemSquares: phrase = SquaresPhrases[settings_i.squares];
      ItemWhite: phrase = WhitePhrases[settings_i.white];
      ItemBlack: phrase = BlackPhrases[settings_i.black];
      default: ;
    endcase
  endfunction

  // It is the usual choice, or it is switched on.
  function automatic logic lit();
    case (control_i.choice.item)
      ItemChess: return !settings_i.gomoku && !settings_i.chess960;
      ItemChess960: return !settings_i.gomoku && settings_i.chess960;
      ItemGomoku: return settings_i.gomoku;
      ItemNewGame: return settings_i.screen == ScreenStart;
      ItemHint: return hinting_i;
      ItemDraw: return plea_i.drawing || plea_i.offered;
      ItemPiece: return draft_i.brush == control_i.choice.index[3:0];
      ItemCastling: return draft_i.castling[control_i.choice.index[1:0]];
      default: return control_i.choice.item == ItemPlay;
    endcase
  endfunction

  function automatic style_e style();
    item_e item;
    item = control_i.choice.item;
    if (item == ItemTitle) return StyleAccent;
    if (item == ItemSubtitle) return has_result() ? StylePlain : StyleDim;
    if (item == ItemGomoku && !HasGomoku) return StyleDim;
    if ((item == ItemDraw || item == ItemResign) && !ongoing()) return StyleIdle;
    if (item == ItemResign && plea_i.resigning) return StyleUrgent;
    if (item == ItemPiece && control_i.choice.index[3]) return lit() ? StyleDarkPrimary : StyleDark;
    if (lit()) return hovered_i ? StylePrimaryHover : StylePrimary;
    return hovered_i ? StyleHover : StyleButton;
  endfunction

  always_ff @(posedge clk_i) begin
    if (painting_i) begin
      label_o <= {
        phrase(), style(), 1'b1, control_i.first, control_i.last,
        14'(level_of(settings_i))
      };
    end
  end
endmodule

`default_nettype wire
