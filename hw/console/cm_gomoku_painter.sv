// Describes the Gomoku board for the scene: stones, the last move, the winning line and the hover.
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
    input  wire place_t     last_i,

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

  place_t place_q;

  function automatic tile_t tile();
    logic black;
    black = black_i;
    tile = '0;
    tile.colour = over(GomokuCells[settings_i.squares], place_q == last_i ? LastMoveInk : '0);
    if (winning_i) tile.colour = WinningColour;

    if (black_i || white_i) begin
      tile.sprite = place_q == last_i ? SpriteLastStone : SpriteStone;
    end else if (place_q == hover_i && standing_i.verdict == VerdictOngoing
                 && !computer_to_move(settings_i.mode, standing_i.black_to_move)) begin
      tile.sprite = SpriteStone;
      tile.ghost = 1'b1;
      black = standing_i.black_to_move;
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
