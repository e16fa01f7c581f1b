// Where the menus, the side panels and their buttons are: the one table for clicks and for text.

// No module uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_layout_pkg;
  import cm_video_pkg::*;
  import cm_scene_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;

  // Rows of a game's panel. Each player's captures follow that player's row.
  localparam logic [4:0] TurnRow = 5'd0;
  localparam logic [4:0] NewsRow = 5'd1;
  localparam logic [4:0] TopPlayerRow = 5'd2;
  localparam logic [4:0] ListRow = 5'd4;
  localparam logic [4:0] ListRows = 5'd9;
  localparam logic [4:0] StepRow = 5'd13;
  localparam logic [4:0] BottomPlayerRow = 5'd14;
  localparam logic [4:0] ScoreRow = 5'd16;
  localparam logic [4:0] LineRow = 5'd17;
  // Where the second move of a row begins.
  localparam logic [4:0] ChessReplyColumn = 5'd11;
  localparam logic [4:0] GomokuReplyColumn = 5'd6;

  // Rows of the panel that sets up a position. The castling rights follow their headings.
  localparam logic [4:0] MessageRow = 5'd1;
  localparam logic [4:0] PiecesRow = 5'd4;
  localparam logic [4:0] WhiteCastlesRow = 5'd12;
  localparam logic [4:0] BlackCastlesRow = 5'd14;

  // An item, and the first and last columns of its plate.
  typedef struct packed {
    choice_t    choice;
    logic [4:0] first;
    logic [4:0] last;
  } control_t;

  // The ends of a menu's plates.
  localparam logic [4:0] MenuFirstColumn = 5'd2;
  localparam logic [4:0] MenuLastColumn = 5'd29;

  function automatic menu_t menu_on(input screen_e screen, input logic gomoku);
    coordinate_t left;
    left = (gomoku ? ScreenWidth - MenuWidth : 2 * ChessCorner + ChessSize - MenuWidth) >> 1;
    case (screen)
      ScreenStart: return {(ScreenWidth - MenuWidth) >> 1, 10'd272, 4'd6};
      ScreenOptions: return {left, 10'd128, 4'd10};
      ScreenColours: return {left, 10'd160, 4'd5};
      default: return '0;
    endcase
  endfunction

  function automatic control_t button(input item_e item, input logic [4:0] first, last);
    return {item, 5'd0, first, last};
  endfunction

  function automatic item_e menu_item(input screen_e screen, input logic [3:0] row);
    case ({screen, row})
      {ScreenStart, 4'd1}, {ScreenOptions, 4'd4} : return ItemMode;
      {ScreenStart, 4'd2}, {ScreenOptions, 4'd5} : return ItemLevel;
      {ScreenStart, 4'd3}, {ScreenOptions, 4'd3} : return ItemNewGame;
      {ScreenStart, 4'd4}, {ScreenOptions, 4'd2} : return ItemResume;
      {ScreenStart, 4'd5}, {ScreenOptions, 4'd7} : return ItemClock;
      {ScreenOptions, 4'd0}, {ScreenColours, 4'd0} : return ItemTitle;
      {ScreenOptions, 4'd1}: return ItemSubtitle;
      {ScreenOptions, 4'd6}: return ItemColours;
      {ScreenOptions, 4'd8}: return ItemScore;
      {ScreenOptions, 4'd9}: return ItemStartScreen;
      {ScreenColours, 4'd1}: return ItemSquares;
      {ScreenColours, 4'd2}: return ItemWhite;
      {ScreenColours, 4'd3}: return ItemBlack;
      {ScreenColours, 4'd4}: return ItemBack;
      default: return ItemNone;
    endcase
  endfunction

  function automatic control_t in_menu(input screen_e screen, input logic gomoku,
                                       input logic [3:0] row, input logic [4:0] column);
    if (screen == ScreenStart && row == '0)
      return column < 5'd11 ? button(ItemChess, MenuFirstColumn, 5'd10)
          : column < 5'd21 ? button(ItemChess960, 5'd11, 5'd20)
          : button(ItemGomoku, 5'd21, MenuLastColumn);
    if (gomoku && menu_item(screen, row) == ItemNewGame)
      return column < 5'd14 ? button(ItemRule, MenuFirstColumn, 5'd13)
                            : button(ItemNewGame, 5'd14, MenuLastColumn);
    if (row == 4'd9 && !gomoku)
      return column < 5'd14 ? button(ItemSetUp, MenuFirstColumn, 5'd13)
                            : button(ItemStartScreen, 5'd14, MenuLastColumn);
    return {menu_item(screen, row), 5'(column < 5'd8), MenuFirstColumn, MenuLastColumn};
  endfunction

  function automatic control_t halves(input logic [4:0] column, input item_e left, right);
    return column < 5'd9 ? button(left, 5'd0, 5'd8) : button(right, 5'd9, ChessLastColumn);
  endfunction

  function automatic control_t thirds(input logic [4:0] column, input item_e left, middle, right);
    if (column < 5'd6) return button(left, 5'd0, 5'd5);
    return column < 5'd12 ? button(middle, 5'd6, 5'd11) : button(right, 5'd12, ChessLastColumn);
  endfunction

  // The four buttons that step through a game. Each column given is where one ends.
  function automatic control_t steps(input logic [4:0] column, first, previous, next, last);
    if (column <= first) return button(ItemFirst, 5'd0, first);
    if (column <= previous) return button(ItemPrevious, first + 1'b1, previous);
    if (column <= next) return button(ItemNext, previous + 1'b1, next);
    return button(ItemLast, next + 1'b1, last);
  endfunction

  function automatic control_t in_chess_panel(input logic [4:0] row, column);
    case (row)
      StepRow: return steps(column, 5'd3, 5'd8, 5'd13, ChessLastColumn);
      5'd19: return thirds(column, ItemTakeBack, ItemHint, ItemFlip);
      5'd20: return halves(column, ItemDraw, ItemResign);
      ButtonRow: return button(ItemMenuButton, 5'd0, ChessLastColumn);
      default: return '0;
    endcase
  endfunction

  function automatic control_t in_gomoku_panel(input logic [4:0] row, column);
    case (row)
      StepRow: return steps(column, 5'd1, 5'd4, 5'd7, GomokuLastColumn);
      5'd17: return button(ItemTakeBack, 5'd0, GomokuLastColumn);
      5'd18: return button(ItemHint, 5'd0, GomokuLastColumn);
      5'd19: return button(ItemDraw, 5'd0, GomokuLastColumn);
      5'd20: return button(ItemResign, 5'd0, GomokuLastColumn);
      ButtonRow: return button(ItemMenuButton, 5'd0, GomokuLastColumn);
      default: return '0;
    endcase
  endfunction

  function automatic control_t in_set_up_panel(input logic [4:0] row, column);
    control_t control;
    case (row)
      // Two rows of White's pieces and two of Black's, from the pawn.
      PiecesRow, PiecesRow + 5'd1, PiecesRow + 5'd2, PiecesRow + 5'd3: begin
        control = thirds(column, ItemPiece, ItemPiece, ItemPiece);
        control.choice.index = {
          1'b0, row[1], (row[0] ? 3'd4 : 3'd1) + 3'(column >= 5'd6) + 3'(column >= 5'd12)
        };
        return control;
      end
      5'd10: return button(ItemSideToMove, 5'd0, ChessLastColumn);
      WhiteCastlesRow + 5'd1, BlackCastlesRow + 5'd1: begin
        control = halves(column, ItemCastling, ItemCastling);
        control.choice.index = {3'b0, row > BlackCastlesRow, column >= 5'd9};
        return control;
      end
      5'd17: return halves(column, ItemClear, ItemInitial);
      5'd20: return button(ItemCancel, 5'd0, ChessLastColumn);
      ButtonRow: return button(ItemPlay, 5'd0, ChessLastColumn);
      default: return '0;
    endcase
  endfunction

  // A row and a column of the scene's text.
  function automatic control_t control_at(input screen_e screen, input logic gomoku,
                                          input logic [4:0] row, column);
    logic reply;
    reply = column >= (gomoku ? GomokuReplyColumn : ChessReplyColumn);
    if (row >= FirstMenuRow) return in_menu(screen, gomoku, 4'(row - FirstMenuRow), column);
    if (screen == ScreenSetUp) return in_set_up_panel(row, column);
    if (row >= ListRow && row < ListRow + ListRows)
      return {ItemListedMove, 4'(row - ListRow), reply, 5'd0, ChessLastColumn};
    return gomoku ? in_gomoku_panel(row, column) : in_chess_panel(row, column);
  endfunction
endpackage
/* verilator lint_on UNUSEDPARAM */
