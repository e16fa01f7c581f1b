// Which position of the game is on view, and how far the list of moves has scrolled.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_review
  import cm_console_pkg::*;
  import cm_layout_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    input  wire choice_t    chosen_i,
    input  wire news_t      news_i,
    input  wire logic [9:0] plies_i,
    // The first place in the list is empty.
    input  wire logic       skips_first_i,

    // The number of plies that lead to the position wanted. It is never above plies_i.
    output logic [9:0]      ply_o,
    output logic            reviewing_o,
    // The list's top row. It moves a row a cycle, until the move on view has a row on either side.
    output logic [8:0]      top_row_o,
    output logic            scrolling_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  // All ones follows the game's end.
  logic [9:0] ply_q;
  logic [9:0] row, rows, past_bottom;
  logic up, down;

  // The rows that the first plies take.
  function automatic logic [9:0] rows_of(input logic [9:0] plies);
    return 10'(11'(plies) + 11'(skips_first_i) + 11'd1 >> 1);
  endfunction

  assign reviewing_o = ply_q < plies_i;
  assign ply_o = reviewing_o ? ply_q : plies_i;

  assign row = rows_of(ply_o);
  assign rows = rows_of(plies_i);
  assign past_bottom = 10'(top_row_o) + 10'(ListRows);
  assign up = top_row_o != '0 && (row <= 10'(top_row_o) + 10'd1 || past_bottom > rows);
  assign down = row >= past_bottom && past_bottom < rows;
  assign scrolling_o = up || down;

  // A place past the last move is the game's end.
  function automatic logic [9:0] listed_ply();
    logic [10:0] ply;
    ply = listed_plies(top_row_o, chosen_i.index, skips_first_i);
    return ply[10] ? '1 : ply[9:0];
  endfunction

  always_ff @(posedge clk_i) begin
    if (!reviewing_o) ply_q <= '1;
    case (chosen_i.item)
      ItemFirst: ply_q <= '0;
      ItemPrevious: ply_q <= ply_o - 10'(ply_o != '0);
      ItemNext: if (reviewing_o) ply_q <= ply_q + 1'b1;
      ItemListedMove: ply_q <= listed_ply();
      ItemLast, ItemDraw, ItemResign, ItemStartScreen: ply_q <= '1;
      default: ;
    endcase
    if (scrolling_o) top_row_o <= top_row_o + (up ? '1 : 9'd1);

    if (rst_i || news_i.began) ply_q <= '1;
    if (rst_i) top_row_o <= '0;
    else assert (!(up && down));
  end
endmodule

`default_nettype wire
