// What the console's menus, game controllers and painters say to each other.

// No module uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_console_pkg;
  import cm_video_pkg::*;
  import cm_scene_pkg::*;

  typedef enum logic [1:0] {
    ClickPress,
    ClickRelease,
    ClickRight,
    ClickMiddle
  } click_e;

  typedef struct packed {
    click_e kind;
    point_t at;
  } click_t;

  typedef enum logic [1:0] {
    ScreenStart,
    ScreenPlay,
    ScreenOptions,
    ScreenColours
  } screen_e;

  // The side that the human takes.
  typedef enum logic [1:0] {
    ModeWhite,
    ModeBlack,
    ModeTwo
  } mode_e;

  typedef struct packed {
    screen_e    screen;
    logic       gomoku;
    mode_e      mode;
    logic [3:0] chess_level;
    logic [3:0] gomoku_level;
    // Each chooses one of four sets of colours.
    logic [1:0] squares;
    logic [1:0] white;
    logic [1:0] black;
  } settings_t;

  // What the pointer can be over, apart from a board.
  typedef enum logic [3:0] {
    ItemNone,
    ItemMenuButton,
    ItemOutsideMenu,
    ItemTitle,
    ItemSubtitle,
    ItemGame,
    ItemNewGame,
    ItemResume,
    ItemColours,
    ItemBack,
    // These and later ones step through a list.
    ItemMode,
    ItemLevel,
    ItemSquares,
    ItemWhite,
    ItemBlack
  } item_e;

  // A board's cell as it lies on the screen: row 0 is at the top.
  typedef struct packed {
    logic       on_board;
    logic [3:0] row;
    logic [3:0] column;
  } place_t;

  typedef struct packed {
    item_e  item;
    // Over the first of two choices, or a list's backward arrow.
    logic   left;
    place_t place;
  } spot_t;

  typedef enum logic [2:0] {
    GesturePress,
    GestureRelease,
    GestureTakeBack,
    GestureNewGame,
    // Read the game from the core again.
    GestureLook
  } gesture_e;

  typedef struct packed {
    gesture_e kind;
    place_t   place;
    point_t   at;
  } gesture_t;

  typedef enum logic [3:0] {
    VerdictOngoing,
    // The game cannot go on, though it has no result.
    VerdictLogFull,
    VerdictRefused,
    // The side to move has lost.
    VerdictCheckmate,
    VerdictFive,
    // Draws.
    VerdictStalemate,
    VerdictMaterial,
    VerdictFiftyMoves,
    VerdictRepetition,
    VerdictFullBoard
  } verdict_e;

  // How either game stands.
  typedef struct packed {
    verdict_e   verdict;
    logic       black_to_move;
    logic       in_check;
    logic [9:0] plies;
  } standing_t;

  // A chess move as the list and the line show it. The move is the link's move_t; zero is none.
  typedef struct packed {
    logic        castles;
    logic        captures;
    logic [2:0]  role;
    logic [14:0] move;
  } note_t;

  typedef enum logic [1:0] {
    OpinionNone,
    OpinionBook,
    OpinionScore
  } opinion_e;

  // What the chess core thought of its last move.
  typedef struct packed {
    opinion_e           kind;
    // For White.
    logic signed [15:0] score;
    logic [5:0]         depth;
  } opinion_t;

  // What the player's hand does on the chess board.
  typedef struct packed {
    logic       selected;
    logic       dragging;
    // The promotion chooser is open on `to`.
    logic       choosing;
    // A piece is on its way to `to`, where its victim still shows.
    logic       gliding;
    logic [2:0] victim;
    // The role of the selected piece.
    logic [2:0] role;
    logic [5:0] from;
    logic [5:0] to;
  } hand_t;

  localparam int ListedMoves = 10;
  localparam int LineMoves = 4;
  // A Stop's id; all other requests have id 0.
  localparam logic [7:0] StopId = 8'd1;

  function automatic logic computer_to_move(input mode_e mode, input logic black_to_move);
    return mode == (black_to_move ? ModeWhite : ModeBlack);
  endfunction

  function automatic menu_t menu_on(input screen_e screen, input logic gomoku);
    coordinate_t left;
    left = (gomoku ? ScreenWidth - MenuWidth : 2 * ChessCorner + ChessSize - MenuWidth) >> 1;
    case (screen)
      ScreenStart: return {(ScreenWidth - MenuWidth) >> 1, 10'd272, 3'd5};
      ScreenOptions: return {left, 10'd128, 3'd7};
      ScreenColours: return {left, 10'd160, 3'd5};
      default: return '0;
    endcase
  endfunction

  function automatic item_e menu_item(input screen_e screen, input logic [2:0] row);
    case ({screen, row})
      {ScreenStart, 3'd0}: return ItemGame;
      {ScreenStart, 3'd1}, {ScreenOptions, 3'd4} : return ItemMode;
      {ScreenStart, 3'd2}, {ScreenOptions, 3'd5} : return ItemLevel;
      {ScreenStart, 3'd3}, {ScreenOptions, 3'd3} : return ItemNewGame;
      {ScreenStart, 3'd4}, {ScreenOptions, 3'd2} : return ItemResume;
      {ScreenOptions, 3'd0}, {ScreenColours, 3'd0} : return ItemTitle;
      {ScreenOptions, 3'd1}: return ItemSubtitle;
      {ScreenOptions, 3'd6}: return ItemColours;
      {ScreenColours, 3'd1}: return ItemSquares;
      {ScreenColours, 3'd2}: return ItemWhite;
      {ScreenColours, 3'd3}: return ItemBlack;
      {ScreenColours, 3'd4}: return ItemBack;
      default: return ItemNone;
    endcase
  endfunction

  // Turns a square into its row and column on the screen, and back.
  function automatic logic [5:0] turned(input logic [5:0] square, input logic flipped);
    return square ^ (flipped ? 6'o07 : 6'o70);
  endfunction

  // The role on a square, under a bit that marks Black.
  function automatic logic [3:0] piece_on(input logic [3:0][63:0] planes, input logic [5:0] square);
    return {planes[3][square], planes[2][square], planes[1][square], planes[0][square]};
  endfunction

  // The link has the king take its rook; a player may also drop the king two squares along.
  function automatic logic [5:0] aim(input logic king, input logic [5:0] from, to);
    logic two_along;
    two_along = 4'(to[2:0]) == 4'(from[2:0]) + 4'd2 || 4'(from[2:0]) == 4'(to[2:0]) + 4'd2;
    if (king && two_along && from[5:3] == to[5:3]) return {to[5:3], {3{to[2:0] > from[2:0]}}};
    return to;
  endfunction

  // Where a move leaves its piece.
  function automatic logic [5:0] landing(input logic castles, input logic [5:0] to);
    return castles ? {to[5:3], to[2], 2'b10} : to;
  endfunction

  // The roles of the promotion chooser, by their distance in ranks from the board's edge.
  function automatic logic [2:0] offered_role(input logic [5:0] promotion, square);
    logic [2:0] distance;
    distance = promotion[5:3] ^ square[5:3];
    if (promotion[2:0] != square[2:0]) return cm_chess_link_pkg::RoleNone;
    case (distance)
      3'd0: return cm_chess_link_pkg::RoleQueen;
      3'd1: return cm_chess_link_pkg::RoleKnight;
      3'd2: return cm_chess_link_pkg::RoleRook;
      3'd3: return cm_chess_link_pkg::RoleBishop;
      default: return cm_chess_link_pkg::RoleNone;
    endcase
  endfunction
endpackage
/* verilator lint_on UNUSEDPARAM */
