// Draws what lies behind a board: the start picture, or a plain ground with the evaluation bar.
// The picture is a map of 8x8 tiles, each a blend of two colours of its palette in four levels.
`default_nettype none

module cm_backdrop_layer
  import cm_video_pkg::*;
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
(
    input  wire logic        clk_i,
    input  wire coordinate_t x_i,
    input  wire coordinate_t y_i,

    input  wire logic        picture_i,
    input  wire logic        flipped_i,
    input  wire logic        bar_i,
    input  wire logic [8:0]  bar_white_i,

    // Five cycles behind the beam.
    output colour_t          colour_o
);
  localparam coordinate_t PictureTop = 10'd40;
  localparam coordinate_t Latency = 10'd4;
  localparam colour_t GroundColour = 12'h223;
  localparam colour_t BarWhiteColour = 12'heee;
  localparam colour_t BarBlackColour = 12'h556;
  localparam colour_t BarEvenColour = 12'he94;

  typedef struct packed {
    logic [3:0] front;
    logic [3:0] back;
    logic [8:0] tile;
  } entry_t;

  // These hold for a whole line.
  logic in_picture_q;
  logic [10:0] row_start_q;
  colour_t bar_q;

  logic [10:0] address_q;
  entry_t entry;
  logic [3:0] front_q, back_q, late_front_q, late_back_q;
  logic [15:0] levels;
  logic [1:0] level_q;

  cm_picture_map_rom u_map (
      .clk_i,
      .read_i(in_picture_q),
      .address_i(address_q),
      .word_o(entry)
  );

  cm_picture_tile_rom u_tiles (
      .clk_i,
      .read_i(in_picture_q),
      .address_i({entry.tile, y_i[2:0]}),
      .word_o(levels)
  );

  function automatic colour_t bar_colour(input coordinate_t y);
    coordinate_t from_white;
    from_white = flipped_i ? y - ChessCorner : ChessCorner + ChessSize - 1'b1 - y;
    if (!bar_i || from_white >= ChessSize) return GroundColour;
    if (from_white + 1'b1 >> 1 == ChessSize >> 2) return BarEvenColour;
    return from_white < 10'(bar_white_i) ? BarWhiteColour : BarBlackColour;
  endfunction

  task automatic prepare_line(input coordinate_t y);
    coordinate_t in_picture;
    in_picture = y - PictureTop;
    in_picture_q <= picture_i && in_picture < PictureHeight;
    row_start_q  <= 11'({in_picture[7:3], 6'b0}) + 11'({in_picture[7:3], 4'b0});
    bar_q        <= bar_colour(y);
  endtask

  always_ff @(posedge clk_i) begin
    if (in_picture_q) begin
      colour_o <= over(PicturePalette[late_back_q],
                       {level_alpha(level_q), PicturePalette[late_front_q]});
      level_q <= levels[{x_i[2:0]-3'd3, 1'b0}+:2];
      {late_front_q, late_back_q} <= {front_q, back_q};
      {front_q, back_q} <= {entry.front, entry.back};
      address_q <= row_start_q + 11'(x_i[9:3]);
    end else if (picture_i) begin
      colour_o <= PicturePalette[0];
    end else begin
      colour_o <= x_i >= BarLeft + Latency && x_i < BarRight + Latency ? bar_q : GroundColour;
    end

    // The picture starts at the screen's edge, so each line is prepared during the one before.
    if (x_i == HsyncStart) prepare_line(y_i + 1'b1);
  end
endmodule

`default_nettype wire
