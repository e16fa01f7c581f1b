// The ring: a lap of eight beats, which up to four searches go round two cycles apart. A register
// that one beat writes therefore holds for the next two, and then belongs to the next search.
package cm_ring_pkg;
  import cm_chess_pkg::*;

  localparam int MaxSearches = 4;
  typedef logic [1:0] search_t;
  // Its lines are reported and its move is played. It also walks moves between searches.
  localparam search_t Main = '0;

  typedef struct packed {
    logic finish;  // a node that has ended stores what it learned, and its parent weighs its score
    logic leave;   // the child becomes the current node, or that weighs the child's score
    logic decide;  // stand pat, reverse futility, null move; find the first move's aggressor
    logic probe;   // find the first target's file and role
    logic pick;    // find its tier and rank; draws, mate distance and the table
    logic sort;    // attacks become moves
    logic attack;  // the cells exchange attacks
    logic make;    // move the pieces
  } beats_t;

  // What a search does with its current node.
  typedef enum logic [2:0] {
    TaskNone,
    TaskStay,    // enter its position afresh: in a search, as the root
    TaskMove,
    TaskPass,
    TaskAgain,   // the last move once more: deeper, in a wider window, or after a trial
    TaskWait,    // nothing, while the memory looks up the last move's child
    TaskFetch,   // that child once more, with the memory's answer
    TaskFinish
  } task_e;

  // What goes round with a search, beside its current node.
  typedef struct packed {
    search_t search;
    task_e   todo;
    // The lap makes a position and enters it. Otherwise it may restore the one below the floor.
    logic    enters;
    logic    restores;
    // The search's first lap.
    logic    fresh;
    // The current node's; and that of the position which the lap makes.
    ply_t    ply;
    ply_t    target;
    // The neurons are kept for this ply and those above it.
    ply_t    floor;
  } lap_t;

  // Where a position is found: its search, and its ply.
  typedef struct packed {
    search_t search;
    ply_t    ply;
  } place_t;

  // The bits of a place that a core with so many searches needs.
  function automatic int place_bits(int searches);
    return $bits(ply_t) + $clog2(searches);
  endfunction

  // For the stacks that hold a position and its sums.
  typedef struct packed {
    logic   write;
    place_t write_place;
    logic   read;
    place_t read_place;
  } shelving_t;

  // The weights are read with the feed's rows. A cycle later they turn one row of neurons into another.
  typedef struct packed {
    logic       read;
    logic       applies;
    logic [3:0] source;
    logic [3:0] target;
  } neuron_feed_t;

  // A RAM made of LUTs has sixteen rows. The last one stays zero, and a game's first sums start from it.
  function automatic int neuron_rows(int searches);
    return searches == MaxSearches ? 16 : 4 * searches + 1;
  endfunction

  function automatic ply_t kept_plies(search_t search);
    return search == '1 ? 6'd3 : 6'd4;
  endfunction

  // A row of the memories that hold the game's plies, and above them each search's.
  function automatic height_t log_row(search_t search, height_t height);
    return search == Main ? height : {3'b111, search, height[5:0]};
  endfunction
endpackage
