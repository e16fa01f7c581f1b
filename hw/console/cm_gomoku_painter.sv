// Describes the Gomoku board for the scene: stones, the last move, the winning line, the hint and
// the hover.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_gomoku_painter
  import cm_video_pkg::*;
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       painting_i,

    input  wire settings_t  settings_i,
    input  wire place_t     hover_i,
    input  wire standing_t  standing_i,
    input  wire view_t      view_i,
    input  wire logic       has_hint_i,
    input  wire logic [9:0] hint_i,

    // The stone follows its row and column by one cycle, and the tile by two.
    input  wire logic [7:0] place_i,
    input  wire logic       black_i,
    input  wire logic       white_i,
    input  wire logic       winning_i,
    output tile_t           tile_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  localparam colour_t WinningColour = 12'hf00;
  localparam ink_t LastMoveInk = {3'd2, 12'hbd4};
  localparam ink_t HintInk = {3'd3, 12'h5ae};

  place_t place_q;

  function automatic logic is_at(input logic [9:0] link_cell);
    return link_cell == {1'b0, place_q.row, 1'b0, place_q.column};
  endfunction

  function automatic tile_t tile();
    logic black, last, hinted, playable;
    black = black_i;
    last = view_i.ply != '0 && is_at(view_i.last.move[9:0]);
    hinted = has_hint_i && is_at(hint_i);
    playable = standing_i.verdict == VerdictOngoing && view_i.ply == standing_i.plies
        && !computer_to_move(settings_i.mode, view_i.black_to_move);
    tile = '0;
    tile.colour = over(GomokuCells[settings_i.squares], hinted ? HintInk : last ? LastMoveInk : '0);
    if (winning_i) tile.colour = WinningColour;

    if (black_i || white_i) begin
      tile.sprite = last ? SpriteLastStone : SpriteStone;
    end else if (hinted || (playable && place_q == hover_i)) begin
      tile.sprite = SpriteStone;
      tile.ghost = 1'b1;
      black = view_i.black_to_move;
    end else if (&place_q.row[1:0] && &place_q.column[1:0]) begin
      tile.sprite = SpriteStar;
      tile.ghost  = 1'b1;
    end
    tile.palette = side_palette(black, settings_i.white, settings_i.black);
  endfunction

  always_ff @(posedge clk_i) begin
    if (painting_i) begin
      place_q <= {1'b1, place_i};
      tile_o  <= tile();
    end
  end
endmodule

`default_nettype wire
