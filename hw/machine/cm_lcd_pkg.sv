// What the LCD shows of a search.
package cm_lcd_pkg;
  import cm_chess_link_pkg::*;

  localparam int ShownPlies = 3;

  // All zeros before the first search. Moves past the line's end are zero.
  typedef struct packed {
    move_t [ShownPlies-1:0] moves;
    logic [5:0]             depth;
    score_t                 score;
  } shown_t;
endpackage
