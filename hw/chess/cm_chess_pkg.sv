// The types that the chess core's modules share. Inside the core every square is seen from the side
// to move: a move turns the board over, so that no cell needs to know the colours.
package cm_chess_pkg;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;

  localparam score_t Infinity = 16'sd16383;

  typedef logic [5:0] ply_t;
  // Plies since the start of the game log.
  typedef logic [10:0] height_t;
  // Zero and below is quiescence.
  typedef logic signed [6:0] depth_t;
  typedef logic [35:0] key_t;
  // More bits of the key, which only the table's memory needs.
  typedef logic [3:0] key_extension_t;

  // The three role planes spell each square's role_t.
  typedef struct packed {
    plane_t       theirs;
    plane_t       ours;
    plane_t [2:0] role;
  } pieces_t;

  // The link's layout. The file is zero when there is no en passant.
  typedef struct packed {
    logic [6:0] halfmove_clock;
    logic       en_passant;
    logic [2:0] en_passant_file;
    logic [3:0] castling;
    logic       black;
  } state_t;

  // A move as its player sees the board. All zeros is the null move.
  typedef struct packed {
    logic    en_passant;
    logic    castles;
    role_t   captured;
    role_t   role;
    role_t   promotion;
    square_t to;
    square_t from;
  } played_t;

  typedef struct packed {
    pieces_t    pieces;
    state_t     state;
    logic [7:0] phase;
  } position_t;

  typedef struct packed {
    state_t  state;
    played_t played;
  } undo_t;

  // The files on which a side's king and castling rooks began: the short wing's, then the long's.
  // Those of a right that is gone mean nothing.
  typedef struct packed {
    logic [2:0]      king;
    logic [1:0][2:0] rooks;
  } home_t;

  // White's, then Black's.
  typedef home_t [1:0] homes_t;
  localparam homes_t StandardHomes = {2{9'o407}};

  // Castling on one wing: the rook, if it may castle and the way is clear, and the king's way.
  typedef struct packed {
    rank_t rook;
    rank_t walked;
  } wing_t;

  // Whether castling is short, for the next move, the current one, and the one to unmake.
  typedef struct packed {
    logic next;
    logic played;
    logic undone;
  } short_t;

  // A move on its way to the board and the evaluator.
  typedef struct packed {
    // It is being unmade.
    logic    undone;
    logic    black;
    logic    is_short;
    played_t played;
  } motion_t;

  // A piece on a square, as White sees it: the address of its key and weights. Role 0 is no piece.
  typedef struct packed {
    logic    black;
    role_t   role;
    square_t square;
  } row_t;

  // What cm_row_feeder tells those who keep sums over a position's rows.
  typedef struct packed {
    // These rows are read in this cycle.
    logic read;
    row_t removed;
    row_t added;
    // The last rows read are applied: to the sums from the stack, or to the running ones.
    logic resumes;
    logic applies;
    logic clear;
  } feed_t;

  // The pawns, White's other men and Black's each have a short key of their own.
  localparam int Groups = 3;
  localparam int GroupKeyBits = 11;
  typedef logic [Groups-1:0][GroupKeyBits-1:0] group_keys_t;

  typedef struct packed {
    logic           black;
    group_keys_t    groups;
    key_extension_t extension;
    key_t           key;
  } keys_t;

  // Turns a row into the same piece as Black sees it.
  localparam row_t Mirror = '{black: 1'b1, role: RoleNone, square: 6'd56};

  // The classes of moves, in the order in which they are tried.
  typedef enum logic [3:0] {
    TierTable,
    TierTakesQueen,
    TierTakesRook,
    TierTakesMinor,
    TierTakesPawn,
    TierHinted,
    TierCheck,
    TierLosingCapture,
    TierQuietBest,
    TierQuietGood,
    TierQuietFair,
    TierQuietPoor,
    TierLosing,
    TierExhausted
  } tier_e;

  // A move known by role and target alone. It needs no test of legality, being only a priority
  // among the moves that the array offers. Role 0 is no hint.
  typedef struct packed {
    role_t   role;
    square_t to;
  } pair_t;

  typedef struct packed {
    // Of several pieces that can make the move, the one on the lowest square goes first.
    logic  lowest_first;
    pair_t pair;
  } hint_t;

  // What the array's cells receive.
  typedef struct packed {
    // The checking pieces, and the squares between them and our king.
    plane_t evasions;
    // Their attacks, each plane including the one before it.
    plane_t guarded;
    plane_t by_rook;
    plane_t by_minor;
    plane_t by_pawn;
    // Our attacks.
    plane_t king;
    plane_t queen;
    plane_t rook_ranks;
    plane_t rook_files;
    plane_t bishop;
    plane_t knight;
    plane_t pawn_west;
    plane_t pawn_east;
  } attacks_t;

  // Moves as a plane of targets for each role, from pawn to king, and where a piece is not lost.
  typedef struct packed {
    // By role: a piece is attacked by a cheaper one, or attacked and undefended.
    logic [4:1]   threatened;
    plane_t       queen_safe;
    plane_t       rook_safe;
    plane_t       minor_safe;
    plane_t [5:0] by_role;
  } targets_t;

  // The squares from which their king is seen. A knight's are in both planes, as no other can be.
  typedef struct packed {
    plane_t straight;
    plane_t diagonal;
  } checking_t;

  // What a position shows once its attacks are known.
  typedef struct packed {
    // The last move has left its player's king attacked.
    logic illegal;
    logic insufficient;
    logic has_officers;
    logic cornered;
  } facts_t;

  // One side's history class, 0 to 3, of each role on each square.
  typedef struct packed {
    plane_t [5:0] high;
    plane_t [5:0] low;
  } classes_t;

  // What cm_move_generator does in a cycle, one-hot. It ignores some. The core's are in cm_ring_pkg.
  typedef struct packed {
    logic finish;  // store what the node learned
    logic copy;    // extend the principal variation
    logic retry;   // prepare the same move again
    logic aim;     // find the next move's aggressor
    logic leave;   // unmake, pop the frame, weigh the child's score
    logic decide;  // as aim, with the evaluation in hand
    logic probe;   // find the target's file and role; leave early on a draw or a table hit
    logic pick;    // find the best target's tier and rank
    logic sort;    // attacks become moves; push the frame
    logic attack;  // the cells exchange attacks
    logic make;    // move the pieces
    logic idle;
  } beat_t;

  // How the beats from make to decide enter their node.
  typedef enum logic [1:0] {
    EntryMove,
    EntryAgain,  // the last move once more, deeper or in a wider window
    EntryPass,
    EntryStay    // no move: starts at attack and pushes nothing
  } entry_e;

  // One write to the evaluator's memories: a word of a row.
  typedef struct packed {
    logic        features;
    logic        piece_square;
    logic        outputs;
    logic [3:0]  column;
    logic [9:0]  row;
    logic [63:0] word;
  } weight_write_t;

  // At this width four neurons form a pool, which has one output weight. At the others each has its own.
  localparam int PooledWidth = 128;

  function automatic int pools_of(int width);
    return width == PooledWidth ? PooledWidth / 4 : width;
  endfunction

  function automatic plane_t of_role(pieces_t pieces, role_t role);
    return (role[0] ? pieces.role[0] : ~pieces.role[0]) &
        (role[1] ? pieces.role[1] : ~pieces.role[1]) & (role[2] ? pieces.role[2] : ~pieces.role[2]);
  endfunction

  function automatic role_t role_at(pieces_t pieces, square_t square);
    return {pieces.role[2][square], pieces.role[1][square], pieces.role[0][square]};
  endfunction

  function automatic plane_t en_passant_target(state_t state);
    return plane_if(state.en_passant, only({3'd5, state.en_passant_file}));
  endfunction

  function automatic move_t to_move(played_t played, logic black);
    return {played.promotion, flip_if(black, played.to), flip_if(black, played.from)};
  endfunction

  function automatic logic is_quiet(played_t played);
    return played.captured == RoleNone && played.promotion == RoleNone;
  endfunction

  function automatic logic [2:0] king_lands_on(logic is_short);
    return is_short ? 3'd6 : 3'd2;
  endfunction

  function automatic logic [2:0] rook_lands_on(logic is_short);
    return is_short ? 3'd5 : 3'd3;
  endfunction

  // What a role adds to the game's phase.
  function automatic logic [7:0] phase_of(role_t role);
    return {5'd0, role == RoleQueen, role == RoleRook, role == RoleKnight || role == RoleBishop};
  endfunction
endpackage
