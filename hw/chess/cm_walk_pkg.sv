// What the command decoder can ask of the walker.
package cm_walk_pkg;
  typedef enum logic [2:0] {
    WalkNone,
    WalkStay,    // enter the position afresh, for its attacks, key and evaluation
    WalkBack,    // unmake
    WalkSurvey,  // count the legal moves, and gather the targets of the square in the argument
    WalkTidy,    // drop an en passant square whose capture is illegal
    WalkFind,    // make the move in the argument, if it is legal
    WalkNext,    // make the first legal move that WalkNext has not made here
    WalkPerft
  } walk_e;
endpackage
