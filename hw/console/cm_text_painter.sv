// Describes the side panel and the open menu for the scene, a letter at a time. Each row is one
// phrase from a ROM, whose fields are filled in with a number or with moves.
`default_nettype none

module cm_text_painter
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
  import cm_console_pkg::*;
#(
    parameter bit HasGomoku = 1'b1
) (
    input  wire logic       clk_i,
    input  wire logic       painting_i,

    input  wire settings_t  settings_i,
    input  wire item_e      hover_i,
    input  wire logic       hover_left_i,
    input  wire standing_t  standing_i,
    input  wire opinion_t   opinion_i,

    // As on cm_chess_session.
    input  wire logic [8:0] first_listed_i,
    output logic      [4:0] note_index_o,
    input  wire note_t      note_i,

    // The row and column must hold for four cycles, after which the letter is right.
    input  wire logic [4:0] row_i,
    input  wire logic [4:0] column_i,
    output letter_t         letter_o
);
  // Rows of the side panel.
  localparam logic [4:0] TurnRow = 5'd0;
  localparam logic [4:0] NewsRow = 5'd1;
  localparam logic [4:0] MoreNewsRow = 5'd2;
  localparam logic [4:0] OpponentRow = 5'd3;
  localparam logic [4:0] ListRow = 5'd5;
  localparam logic [4:0] ScoreRow = 5'd16;
  localparam logic [4:0] DepthRow = 5'd17;
  localparam logic [4:0] LineRow = 5'd18;
  localparam logic [4:0] BlackMoveColumn = 5'd11;
  // Columns of a menu's plates.
  localparam logic [4:0] PlateStart = 5'd2;
  localparam logic [4:0] PlateEnd = 5'd29;

  // A row that has a plate is centred on it.
  typedef struct packed {
    phrase_t phrase;
    style_e  style;
  } row_t;

  row_t row_q;
  item_e item_q;
  logic [13:0] number_q;
  logic [3:0][3:0] digits_q;
  logic [10:0] address_q;
  logic in_phrase_q;
  code_t code;

  cm_phrase_rom u_phrases (
      .clk_i,
      .read_i(painting_i),
      .address_i(address_q),
      .word_o(code)
  );

  function automatic logic in_menu();
    return row_i >= FirstMenuRow;
  endfunction

  function automatic logic won();
    return standing_i.verdict == VerdictCheckmate || standing_i.verdict == VerdictFive;
  endfunction

  function automatic logic drawn();
    return standing_i.verdict >= VerdictStalemate;
  endfunction

  function automatic logic thinking();
    return computer_to_move(settings_i.mode, standing_i.black_to_move);
  endfunction

  function automatic logic [13:0] advantage();
    return 14'(opinion_i.score < 0 ? -opinion_i.score : opinion_i.score);
  endfunction

  function automatic logic mate_seen();
    return advantage() >= 14'(cm_chess_link_pkg::MateBound);
  endfunction

  function automatic phrase_t verdict_phrase();
    case (standing_i.verdict)
      VerdictLogFull: return PhraseLogFull;
      VerdictRefused: return PhraseRefused;
      VerdictCheckmate: return PhraseCheckmate;
      VerdictFive: return PhraseFive;
      VerdictStalemate: return PhraseStalemate;
      VerdictMaterial: return in_menu() ? PhraseInsufficientMaterial : PhraseInsufficient;
      VerdictFiftyMoves: return PhraseFiftyMoves;
      VerdictRepetition: return in_menu() ? PhraseThreefoldRepetition : PhraseThreefold;
      VerdictFullBoard: return PhraseFullBoard;
      default: return PhraseOptions;
    endcase
  endfunction

  function automatic phrase_t result_phrase();
    if (drawn()) return PhraseDraw;
    return standing_i.black_to_move ? PhraseWhiteWins : PhraseBlackWins;
  endfunction

  function automatic row_t menu_row(input item_e item);
    style_e style, primary;
    style   = hover_i == item ? StyleHover : StyleButton;
    primary = hover_i == item ? StylePrimaryHover : StylePrimary;
    case (item)
      ItemTitle:
        return {settings_i.screen == ScreenColours ? PhraseColours : verdict_phrase(), StyleAccent};
      ItemSubtitle:
        return won() || drawn() ? {result_phrase(), StylePlain} : {PhraseHint, StyleDim};
      ItemGame: begin
        if (hover_left_i == column_i[4]) {style, primary} = {StyleButton, StylePrimary};
        if (column_i[4] && !HasGomoku) return {PhraseGomoku, StyleDim};
        return {column_i[4] ? PhraseGomoku : PhraseChess,
                column_i[4] == settings_i.gomoku ? primary : style};
      end
      ItemNewGame: return {PhraseNewGame, settings_i.screen == ScreenStart ? primary : style};
      ItemResume: return {PhraseResume, style};
      ItemColours: return {PhraseColours, style};
      ItemBack: return {PhraseBack, style};
      ItemMode: begin
        if (settings_i.mode == ModeTwo) return {PhraseTwoPlayers, style};
        return {settings_i.mode == ModeWhite ? PhrasePlayWhite : PhrasePlayBlack, style};
      end
      ItemLevel: return {PhraseLevel, style};
      ItemSquares: return {SquaresPhrases[settings_i.squares], style};
      ItemWhite: return {WhitePhrases[settings_i.white], style};
      ItemBlack: return {BlackPhrases[settings_i.black], style};
      default: return '0;
    endcase
  endfunction

  function automatic row_t chess_row();
    case (row_i)
      TurnRow: begin
        if (won() || drawn()) return {result_phrase(), StylePlain};
        return {standing_i.black_to_move ? PhraseBlackToMove : PhraseWhiteToMove, StylePlain};
      end
      NewsRow: begin
        if (standing_i.verdict != VerdictOngoing) return {verdict_phrase(), StyleAccent};
        if (thinking()) return {PhraseThinking, StyleAccent};
        if (standing_i.in_check) return {PhraseCheck, StyleAlert};
      end
      MoreNewsRow: begin
        if (standing_i.verdict == VerdictMaterial) return {PhraseMaterial, StyleAccent};
        if (standing_i.verdict == VerdictRepetition) return {PhraseRepetition, StyleAccent};
      end
      OpponentRow:
        return {settings_i.mode == ModeTwo ? PhraseTwoPlayers : PhraseComputer, StyleDim};
      ScoreRow: begin
        if (opinion_i.kind == OpinionBook) return {PhraseBookMove, StyleDim};
        if (opinion_i.kind == OpinionScore) begin
          if (mate_seen()) return {PhraseMateIn, StylePlain};
          return {advantage() < 14'd1000 ? PhraseSmallScore : PhraseLargeScore, StylePlain};
        end
      end
      DepthRow: if (opinion_i.kind == OpinionScore) return {PhraseDepth, StyleDim};
      LineRow, LineRow + 5'd1: if (opinion_i.kind == OpinionScore) return {PhraseLine, StyleDim};
      default: if (row_i - ListRow < 5'(ListedMoves)) return {PhraseListedMove, StylePlain};
    endcase
    return '0;
  endfunction

  function automatic row_t gomoku_row();
    case (row_i)
      TurnRow: begin
        if (drawn()) return {PhraseDraw, StylePlain};
        return {standing_i.black_to_move ^ won() ? PhraseBlack : PhraseWhite, StylePlain};
      end
      NewsRow: begin
        if (won()) return {PhraseWins, StyleAccent};
        if (standing_i.verdict != VerdictOngoing) return {verdict_phrase(), StyleAccent};
        return thinking() ? {PhraseThinking, StyleAccent} : {PhraseToMove, StylePlain};
      end
      OpponentRow: return {settings_i.mode == ModeTwo ? PhraseTwo : PhraseLevel, StyleDim};
      ListRow: return {PhraseStones, StyleDim};
      default: return '0;
    endcase
  endfunction

  function automatic logic [13:0] number();
    if (in_menu() || row_i == OpponentRow)
      return {10'b0, settings_i.gomoku ? settings_i.gomoku_level : settings_i.chess_level};
    if (settings_i.gomoku) return 14'(standing_i.plies);
    if (row_i == DepthRow) return 14'(opinion_i.depth);
    if (row_i != ScoreRow) return {4'b0, 10'(first_listed_i) + {5'b0, row_i - ListRow + 5'd1}};
    if (mate_seen()) return {5'b0, 9'(14'(cm_chess_link_pkg::Mate + 16'sd1) - advantage()) >> 1};
    return advantage() > 14'd9999 ? 14'd9999 : advantage();
  endfunction

  // Shift and add three.
  function automatic logic [15:0] decimal(input logic [13:0] binary);
    decimal = '0;
    for (int i = 13; i >= 0; i--) begin
      for (int low = 0; low < 16; low += 4) begin
        decimal[low+:4] = 4'(64'h0000_00cb_a984_3210 >> {decimal[low+:4], 2'b00});
      end
      decimal = {decimal[14:0], binary[i]};
    end
  endfunction

  // The first and the last column of the row's plate.
  function automatic logic [9:0] plate();
    if (item_q == ItemGame) return column_i[4] ? {5'd16, PlateEnd} : {PlateStart, 5'd15};
    if (in_menu()) return {PlateStart, PlateEnd};
    return (PanelRight - 1'b1 - (settings_i.gomoku ? GomokuPanelLeft : ChessPanelLeft)) >> 3;
  endfunction

  task automatic find_in_phrase();
    logic [4:0] first, last, start, offset;
    {first, last} = plate();
    start = 5'((6'(first) + 6'(last) + 6'd1 - 6'(row_q.phrase.length)) >> 1);
    offset = column_i - (item_q == ItemNone ? '0 : start);
    in_phrase_q <= offset < row_q.phrase.length;
    address_q   <= row_q.phrase.start + 11'(offset);
  endtask

  function automatic glyph_t role_glyph(input logic [2:0] role);
    return 7'(64'({"  KQRBN", "  "} >> {role, 3'b000}));
  endfunction

  // Long algebraic notation, which needs no knowledge of the other pieces.
  function automatic glyph_t move_glyph(input logic [2:0] position);
    logic lettered;
    lettered = note_i.role > cm_chess_link_pkg::RolePawn;
    if (note_i.move == '0) return 7'(" ");
    if (note_i.castles) begin
      if (position >= (note_i.move[6] ? 3'd3 : 3'd5)) return 7'(" ");
      return position[0] ? 7'("-") : 7'("O");
    end
    case (position + 3'(!lettered))
      3'd0: return role_glyph(note_i.role);
      3'd1: return 7'("a") + 7'(note_i.move[2:0]);
      3'd2: return 7'("1") + 7'(note_i.move[5:3]);
      3'd3: return note_i.captures ? 7'("x") : 7'("-");
      3'd4: return 7'("a") + 7'(note_i.move[8:6]);
      3'd5: return 7'("1") + 7'(note_i.move[11:9]);
      default: return role_glyph(note_i.move[14:12]);
    endcase
  endfunction

  // Bits 0-1 of a digit's code are its place, and bit 2 keeps a leading zero.
  function automatic glyph_t glyph();
    if (!in_phrase_q) return 7'(" ");
    case (code.field)
      FieldDigit: begin
        if (!code.value[2] && digits_q >> {code.value[1:0], 2'b00} == '0) return 7'(" ");
        return 7'("0") | 7'(digits_q[code.value[1:0]]);
      end
      FieldMove: return move_glyph(code.value[2:0]);
      FieldSign: return opinion_i.score < 0 ? 7'("-") : 7'("+");
      default: return code.value;
    endcase
  endfunction

  function automatic letter_t letter();
    logic [4:0] first, last;
    logic [10:0] listed, shown;
    {first, last} = plate();
    letter = {row_q.style, column_i == first, column_i == last, glyph()};

    if (row_q.style >= StyleButton && (column_i < first || column_i > last)) begin
      letter.style = StylePlain;
    end else if (item_q >= ItemMode && (column_i == first + 5'd1 || column_i == last - 5'd1)) begin
      letter.glyph = column_i[4] ? GlyphNext : GlyphPrevious;
      if (hover_i == item_q && hover_left_i != column_i[4]) letter.style = StyleArrow;
    end else if (row_q.phrase == PhraseListedMove) begin
      // Places in the list, counting the empty one before a first move by Black.
      listed = 11'(standing_i.plies) + {10'b0, standing_i.black_to_move ^ standing_i.plies[0]};
      shown  = 11'({first_listed_i, 1'b0}) + 11'(note_index_o);
      if (code.field == FieldDigit) letter.style = StyleDim;
      else if (shown + 1'b1 == listed) letter.style = StyleAccent;
      if (shown >= listed) letter.glyph = 7'(" ");
    end
  endfunction

  always_ff @(posedge clk_i) begin
    if (painting_i) begin
      if (in_menu()) begin
        item_q <= menu_item(settings_i.screen, row_i[2:0]);
        row_q  <= menu_row(menu_item(settings_i.screen, row_i[2:0]));
      end else if (row_i == ButtonRow) begin
        item_q <= ItemMenuButton;
        row_q  <= {PhraseMenu, hover_i == ItemMenuButton ? StyleHover : StyleButton};
      end else begin
        item_q <= ItemNone;
        row_q  <= settings_i.gomoku ? gomoku_row() : chess_row();
      end
      number_q <= number();
      note_index_o <= {
        4'(row_i >= LineRow ? row_i - LineRow + 5'(ListedMoves) : row_i - ListRow),
        column_i >= BlackMoveColumn
      };

      digits_q <= decimal(number_q);
      find_in_phrase();

      letter_o <= letter();
    end
  end
endmodule

`default_nettype wire
