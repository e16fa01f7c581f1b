// The types of the search: its frames, and what its modules tell each other.
package cm_search_pkg;
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_arbiter_pkg::*;

  typedef logic signed [11:0] history_t;

  // See cm_singular.
  typedef struct packed {
    // The node only tries whether the table's move is singular.
    logic running;
    // Its bar is at or above the node's own beta.
    logic may_cut;
  } trial_t;

  typedef struct packed {
    logic given;
    logic singular;
  } verdict_t;

  // How the current move is being searched.
  typedef struct packed {
    history_t history;
    depth_t   depth;
    // The child was a trial, and is entered again with this.
    verdict_t verdict;
    logic     passed;
    logic     reduced;
    logic     scouted;
    // No move is left after this one, or none that escapes pruning.
    logic     last;
  } attempt_t;

  // Where a node's entry goes. It is settled on entering, to spare a second read when the node ends.
  typedef struct packed {
    logic on_chip;
    logic in_memory;
    // It fills a place in the largest level that this search has not yet used.
    logic fills;
    // The position had an entry, from a search that may have left its children in the memory.
    logic known;
  } slot_t;

  typedef struct packed {
    attempt_t    attempt;
    slot_t       slot;
    // The move that led here; no pair after a null move.
    pair_t       previous;
    // The best move, and until there is one the table's.
    hint_t       hint;
    trial_t      trial;
    // The table's move is searched a ply deeper.
    logic        singular;
    logic        principal;
    // It is expected to cut off.
    logic        cut_node;
    logic        in_check;
    logic        improving;
    logic        raised_alpha;
    // The last move to raise it captures or promotes.
    logic        best_is_noisy;
    // See cm_repetition.
    logic        was_marked;
    // Legal moves searched, and after how many a quiet one is late.
    logic [8:0]  moves;
    logic [6:0]  late;
    // What a quiet move may hope to gain.
    logic [10:0] hope;
    // The best line from here ends before this ply.
    ply_t        line_end;
    depth_t      depth;
    score_t      parent_evaluation;
    score_t      evaluation;
    score_t      best;
    score_t      beta;
    score_t      alpha;
  } node_t;

  // What has become of a node's one move that may be put off: see cm_deferral.
  typedef enum logic [1:0] {DeferralNone, DeferralWaits, DeferralResumed} deferral_e;

  // One search's state at one ply, apart from the position and the planes of remaining moves.
  typedef struct packed {
    pick_t     deferred;
    deferral_e deferral;
    cursor_t   cursor;
    // The current move.
    pick_t     pick;
    node_t     node;
  } frame_t;

  // What comes of entering a child.
  typedef enum logic [2:0] {
    ChildReturns,
    ChildMoves,
    ChildPasses,
    ChildWaits,     // for the memory
    ChildRejected,  // its move is illegal, barred or put off
    ChildPruned     // its move, and all that follow it
  } child_e;

  // How a quiet move fared.
  typedef struct packed {
    logic     valid;
    logic     good;
    logic     refutes;
    logic     black;
    pair_t    pair;
    history_t history;
    depth_t   depth;
    pair_t    previous;
    pair_t    first_killer;
    cm_ring_pkg::place_t place;
  } lesson_t;

  // A node of the main search has a new best move.
  typedef struct packed {
    logic   valid;
    ply_t   ply;
    move_t  first;
    ply_t   line_end;
    score_t score;
  } extension_t;

  typedef struct packed {
    hint_t  hint;
    depth_t depth;
    score_t beta;
    score_t alpha;
  } root_t;

  // A table entry's score is at least, at most, or with both exactly the truth.
  typedef struct packed {
    hint_t      hint;
    logic       at_least;
    logic       at_most;
    logic [5:0] depth;
    logic       mate;
    score_t     score;
  } finding_t;

  // An entry at either level. With neither bound it is empty, so those bits lie in the low 16.
  typedef struct packed {
    logic [17:0]        tag;
    logic [2:0]         age;
    hint_t              hint;
    logic signed [14:0] score;
    logic [5:0]         depth;
    logic               at_least;
    logic               at_most;
  } table_entry_t;

  typedef struct packed {
    logic [4:0]  memory_bits;
    logic [31:0] seed;
    logic [3:0]  skill;
    logic [47:0] cycle_limit;
    logic [47:0] soft_node_limit;
    logic [47:0] node_limit;
  } limits_t;

  // What the skill level asks of the deepening, given the score so far.
  typedef struct packed {
    // The deepest iteration that may come first, and the deepest of all.
    logic [5:0] first_sight;
    logic [5:0] sight;
    // Each root move scores its chance, and no line is sent.
    logic       draws_lots;
    // After the last iteration comes a glance, in which a move must beat the floor.
    logic       glances;
    score_t     floor;
  } level_t;

  function automatic score_t widen(depth_t depth);
    return 16'(depth);
  endfunction

  // What a node with no more moves to search returns.
  function automatic score_t final_score(node_t node, ply_t ply);
    if (node.trial.running) return node.beta;
    return node.best != -Infinity ? node.best : node.in_check ? 16'(ply) - Mate : 16'sd0;
  endfunction
endpackage
