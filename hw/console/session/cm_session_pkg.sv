// What the parts of the console's session say to each other.

package cm_session_pkg;
  // A request that a job wants made. A job holds it until it is answered, and gives zeros when it
  // wants nothing, so that the jobs' requests can be joined with an OR.
  typedef struct packed {
    logic        valid;
    logic [1:0]  id;
    logic [7:0]  opcode;
    logic [15:0] arg;
    logic [31:0] data;
  } ask_t;

  // The latest response, which holds until the next. Its first two fields are pulses.
  typedef struct packed {
    logic        fresh;
    // It is the request's last.
    logic        answered;
    logic        refused;
    logic [6:0]  kind;
    logic [15:0] arg;
    logic [63:0] data;
  } answer_t;

  // Work that one part does for another, which holds the chore until the pulse that says it is done.
  typedef enum logic [3:0] {
    ChoreNone,
    // cm_game_log: bring the core to a ply of its game.
    ChoreWalk,
    // cm_chess_pieces and cm_gomoku_stones: read the core's position.
    ChoreRead,
    // cm_chess_pieces: write the pieces on view to the core; or keep its position, and put that back.
    ChoreWrite,
    ChoreKeep,
    ChorePutBack,
    // cm_scribe: before a move, and after it.
    ChoreFindRivals,
    ChoreRemark,
    // cm_census.
    ChoreCount,
    // cm_captures.
    ChoreTally,
    // cm_shuffler.
    ChoreShuffle
  } chore_e;

  typedef struct packed {
    chore_e     kind;
    logic [9:0] ply;
  } chore_t;

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic ask_t ask(input logic [7:0] id, opcode, input logic [15:0] arg);
    return {1'b1, id[1:0], opcode, arg, 32'b0};
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */
endpackage
