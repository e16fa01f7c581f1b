// What the console's controls, its session with the cores and its painters say to each other.

// No module uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_console_pkg;
  import cm_video_pkg::*;
  import cm_scene_pkg::*;
  import cm_snapshot_pkg::*;

  typedef enum logic [3:0] {
    ClickPress,
    ClickRelease,
    ClickRight,
    ClickMiddle,
    // Keys, in the order of cm_ps2_keyboard. The wheel counts as the arrows.
    ClickPrevious,
    ClickNext,
    ClickFirst,
    ClickLast,
    ClickEscape
  } click_e;

  typedef struct packed {
    click_e kind;
    point_t at;
  } click_t;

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
    logic       turned;
    logic       score_hidden;
    // For the next game: none, a preset, or OwnClock.
    logic [3:0] clock;
    // The next chess game begins from a shuffled position.
    logic       chess960;
    // The next Gomoku game has the standard rule.
    logic       exact_five;
  } settings_t;

  // What a player can choose, apart from a board's cells.
  typedef enum logic [5:0] {
    ItemNone,
    ItemTitle,
    ItemSubtitle,
    ItemOutsideMenu,
    // Its index is the ply, from the top of the list.
    ItemListedMove,
    ItemMenuButton,
    ItemFirst,
    ItemPrevious,
    ItemNext,
    ItemLast,
    ItemTakeBack,
    ItemHint,
    ItemFlip,
    ItemDraw,
    ItemResign,
    // Its index is the piece.
    ItemPiece,
    ItemSideToMove,
    // Its index is the right's bit in the link's state, less one.
    ItemCastling,
    ItemClear,
    ItemInitial,
    ItemCancel,
    ItemPlay,
    ItemChess,
    ItemChess960,
    ItemGomoku,
    ItemRule,
    ItemNewGame,
    ItemResume,
    ItemColours,
    ItemScore,
    ItemSetUp,
    ItemStartScreen,
    ItemBack,
    // These step through a list: backward where the index is 1.
    ItemMode = 6'd40,
    ItemLevel,
    ItemClock,
    ItemSquares,
    ItemWhite,
    ItemBlack
  } item_e;

  typedef struct packed {
    item_e      item;
    logic [4:0] index;
  } choice_t;

  // A board's cell as it lies on the screen: row 0 is at the top.
  typedef struct packed {
    logic       on_board;
    logic [3:0] row;
    logic [3:0] column;
  } place_t;

  // What the pointer is over.
  typedef struct packed {
    choice_t choice;
    place_t  place;
  } spot_t;

  // The left button going down or up.
  typedef struct packed {
    logic   pressed;
    spot_t  spot;
    point_t at;
  } gesture_t;

  typedef enum logic [3:0] {
    VerdictOngoing,
    // The game cannot go on, though it has no result.
    VerdictLogFull,
    VerdictRefused,
    // Wins.
    VerdictCheckmate,
    VerdictFive,
    VerdictResigned,
    VerdictFlag,
    // Draws.
    VerdictStalemate,
    VerdictMaterial,
    VerdictFiftyMoves,
    VerdictRepetition,
    VerdictFullBoard,
    VerdictAgreed,
    VerdictFlagDrawn
  } verdict_e;

  // How either game stands after its last move.
  typedef struct packed {
    verdict_e   verdict;
    logic       black_lost;
    logic       black_to_move;
    logic [9:0] plies;
    // In Gomoku: the game has the standard rule.
    logic       exact_five;
  } standing_t;

  // What algebraic notation says of a chess move beside its target, and what the move took.
  typedef struct packed {
    logic [2:0] role;
    logic [2:0] captured;
    logic       castles;
    logic       names_file;
    logic       names_rank;
    logic       checks;
  } remark_t;

  // A move of the game: the link's move_t, or its cell_t.
  typedef struct packed {
    remark_t     remark;
    logic [14:0] move;
  } note_t;

  // The position on view.
  typedef struct packed {
    logic [9:0] ply;
    logic       black_to_move;
    logic       in_check;
    logic [5:0] king;
    // Stale at ply 0.
    note_t      last;
  } view_t;

  // By the side that took them, White's first, and then by role from the pawn.
  typedef logic [1:0][4:0][3:0] captures_t;

  // Why the core refuses a position.
  typedef enum logic [1:0] {
    MisfitKings,
    MisfitCrowd,
    MisfitPawn,
    MisfitCheck
  } misfit_e;

  // What counting the chess pieces on view shows. A pair has White's first.
  typedef struct packed {
    // For White, in pawns.
    logic signed [8:0] balance;
    logic [1:0]        king_at_home;
    misfit_e           misfit;
  } census_t;

  // Why the computer should think.
  typedef enum logic [1:0] {
    WishNone,
    WishMove,
    WishHint,
    // To answer the offer of a draw.
    WishScore
  } wish_e;

  typedef enum logic [1:0] {
    OpinionNone,
    OpinionBook,
    OpinionScore
  } opinion_e;

  localparam int LineMoves = 4;

  // What the computer last thought.
  typedef struct packed {
    opinion_e                   kind;
    // For White.
    logic signed [15:0]         score;
    logic [5:0]                 depth;
    logic [LineMoves-1:0][14:0] line;
    // The kings that stood on e1 and e8 when the line began.
    logic [1:0]                 king_at_home;
    // It is a hint for the position on view, which may have had no move.
    logic                       advises;
    logic                       has_move;
    logic [14:0]                move;
  } opinion_t;

  typedef enum logic [2:0] {
    OrderNone,
    // Only read the game again, as every order does afterwards.
    OrderLook,
    OrderTargets,
    OrderPlay,
    // Two plies if the arg is 1.
    OrderTakeBack,
    // In Gomoku the arg is the rule.
    OrderNewGame,
    // Begin from the pieces on view. The arg is the link's state.
    OrderSetUp,
    // The same, from a Chess960 position.
    OrderShuffle
  } order_e;

  typedef struct packed {
    order_e      kind;
    logic [14:0] arg;
  } order_t;

  // Pulses, in the last cycle before the session is steady again.
  typedef struct packed {
    logic done;
    // The core refused the order's move as illegal, or its position.
    logic refused;
    logic moved;
    // A game has begun, here or by a host's hand.
    logic began;
    // Another position is on view.
    logic shifted;
  } news_t;

  // A change to a square on view. A piece is a role, under a bit that marks Black.
  typedef struct packed {
    logic       write;
    logic [3:0] piece;
  } edit_t;

  // A position being set up, beside its pieces.
  typedef struct packed {
    // As in the link's state.
    logic [3:0] castling;
    logic       black_to_move;
    // The piece that a click on an empty square leaves there, and the one in hand.
    logic [3:0] brush;
    logic [3:0] carried;
    logic       refused;
  } draft_t;

  // What has been asked of the referee.
  typedef struct packed {
    // A second click confirms these.
    logic resigning;
    logic drawing;
    // The computer has yet to answer a draw's offer, or has declined it.
    logic offered;
    logic declined;
  } plea_t;

  typedef struct packed {
    logic [9:0] minutes;
    logic [5:0] seconds;
    logic [3:0] tenths;
  } time_t;

  // A game's clocks, White's first.
  typedef struct packed {
    logic        timed;
    logic [9:0]  increment;
    time_t [1:0] left;
  } clocks_t;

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

  function automatic logic computer_to_move(input mode_e mode, input logic black_to_move);
    return mode == (black_to_move ? ModeWhite : ModeBlack);
  endfunction

  // The plies that lead to the position after a move of the list. A game from a position may leave
  // the list's first place empty.
  function automatic logic [10:0] listed_plies(input logic [8:0] top_row, input logic [4:0] index,
                                               input logic skips_first);
    return 11'({top_row, 1'b0}) + 11'(index) + 11'(!skips_first);
  endfunction

  // Turns a square into its row and column on the screen, and back.
  function automatic logic [5:0] turned(input logic [5:0] square, input logic flipped);
    return square ^ (flipped ? 6'o07 : 6'o70);
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic [3:0] level_of(input settings_t settings);
    return settings.gomoku ? settings.gomoku_level : settings.chess_level;
  endfunction

  function automatic logic [5:0] square_at(input place_t place, input logic flipped);
    return turned({place.row[2:0], place.column[2:0]}, flipped);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // The link has the king take its rook. Where that is in the corner, a player may also drop a king
  // from the e-file two squares along.
  function automatic logic [5:0] aim(input logic king, input logic [5:0] from, to,
                                     input logic [63:0] targets);
    logic [5:0] corner;
    corner = {{3{from[5]}}, {3{to[2]}}};
    return king && from == {to[5:3], 3'd4} && to[1:0] == 2'b10 && targets[corner] ? corner : to;
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic castles_short(input cm_chess_link_pkg::move_t move);
    return move.to[2:0] > move.from[2:0];
  endfunction

  // Where a move leaves its piece.
  function automatic logic [5:0] landing(input note_t note);
    return note.remark.castles ? {note.move[11:9], castles_short(note.move), 2'b10} : note.move[11:6];
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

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
