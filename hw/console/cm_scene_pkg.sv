// What the console draws: the screen's layout, the scene that describes one frame, and blending.

// No module uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_scene_pkg;
  import cm_video_pkg::*;
  import cm_art_pkg::*;

  // Boards. A Gomoku cell's pitch starts with its line, and one more line closes the grid.
  localparam coordinate_t ChessCorner = 10'd16;
  localparam coordinate_t ChessPitch = 10'd56;
  localparam coordinate_t ChessSize = 10'd448;
  localparam coordinate_t GomokuLeft = 10'd94;
  localparam coordinate_t GomokuTop = 10'd14;
  localparam coordinate_t GomokuLine = 10'd2;
  localparam coordinate_t GomokuPitch = 10'd30;
  localparam coordinate_t GomokuSize = 10'd452;
  localparam coordinate_t BarLeft = 10'd470;
  localparam coordinate_t BarRight = 10'd480;

  // Text has 32 rows of 32 columns. The side panel takes the first rows, of which the last is the
  // menu's button; a menu takes the last ten.
  localparam coordinate_t ChessPanelLeft = 10'd488;
  localparam coordinate_t GomokuPanelLeft = 10'd552;
  localparam coordinate_t PanelRight = 10'd632;
  localparam coordinate_t PanelTop = 10'd14;
  localparam coordinate_t PanelPitch = 10'd20;
  localparam coordinate_t ButtonTop = 10'd434;
  localparam coordinate_t MenuWidth = 10'd256;
  localparam coordinate_t MenuPitch = 10'd32;
  localparam coordinate_t MenuMargin = 10'd12;
  localparam logic [4:0] ButtonRow = 5'd21;
  localparam logic [4:0] FirstMenuRow = 5'd22;
  localparam logic [4:0] ChessLastColumn = 5'd17;
  localparam logic [4:0] GomokuLastColumn = 5'd9;

  localparam colour_t MenuColour = 12'h334;
  localparam colour_t MenuEdgeColour = 12'h667;

  // Coverage in quarters.
  typedef logic [2:0] alpha_t;
  localparam alpha_t Opaque = 3'd4;

  typedef struct packed {
    alpha_t  alpha;
    colour_t colour;
  } ink_t;

  typedef struct packed {
    coordinate_t x;
    coordinate_t y;
  } point_t;

  typedef enum logic [1:0] {
    BoardNone,
    BoardChess,
    BoardGomoku
  } board_e;

  typedef enum logic [1:0] {
    MarkNone,
    MarkDot,
    MarkCorners,
    MarkCheck
  } mark_e;

  // One square or cell of a board.
  typedef struct packed {
    colour_t  colour;
    mark_e    mark;
    sprite_t  sprite;
    palette_t palette;
    // The sprite is half transparent.
    logic     ghost;
  } tile_t;

  typedef enum logic [3:0] {
    StylePlain,
    StyleDim,
    StyleAccent,
    StyleAlert,
    // These and later ones stand on a plate.
    StyleButton,
    StyleHover,
    StyleArrow,
    StylePrimary,
    StylePrimaryHover,
    StyleIdle,
    StyleUrgent,
    StyleDark,
    StyleDarkPrimary,
    // The plates of these rows join into the sheet of moves.
    StyleSheet,
    StyleSheetDim,
    StyleSheetAccent
  } style_e;

  // One character of text. A plate is rounded at its ends.
  typedef struct packed {
    style_e style;
    logic   left_end;
    logic   right_end;
    glyph_t glyph;
  } letter_t;

  // With no rows there is no menu.
  typedef struct packed {
    point_t     corner;
    logic [3:0] rows;
  } menu_t;

  // A piece off its square. It is centred on `at`, or on the cursor when dragged.
  typedef struct packed {
    sprite_t  sprite;
    palette_t palette;
    logic     dragged;
    point_t   at;
  } lifted_t;

  // All of a frame but its tiles, its letters and the cursor.
  typedef struct packed {
    // With no board, the start picture shows.
    board_e     board;
    logic       flipped;
    logic       dimmed;
    logic       bar;
    // The pixels of the evaluation bar that are White's.
    logic [8:0] bar_white;
    colour_t    lines;
    menu_t      menu;
  } scene_t;

  // Where the beam is along one side of the board.
  typedef struct packed {
    logic       on_board;
    logic [3:0] index;
    logic [5:0] offset;
  } track_t;

  function automatic colour_t over(input colour_t under, input ink_t ink);
    colour_t first, second;
    if (ink.alpha == '0) begin
      over = under;
    end else if (ink.alpha[2]) begin
      over = ink.colour;
    end else begin
      // A sum of four chosen terms needs no multiplier.
      first  = ink.alpha[1:0] == 2'd3 ? ink.colour : under;
      second = ink.alpha[1] ? ink.colour : under;
      over   = '0;
      for (int low = 0; low < 12; low += 4) begin
        over[low+:4] = 4'((6'(under[low+:4]) + 6'(ink.colour[low+:4]) + 6'(first[low+:4])
                           + 6'(second[low+:4]) + 6'd2) >> 2);
      end
    end
  endfunction

  // The font and the start picture hold four levels, spaced for light strokes on a dark ground.
  function automatic alpha_t level_alpha(input logic [1:0] level);
    return level == '0 ? '0 : 3'(level) + 3'd1;
  endfunction

  function automatic palette_t side_palette(input logic black, input logic [1:0] whites, blacks);
    return black ? FirstBlackPalette + 4'(blacks) : FirstWhitePalette + 4'(whites);
  endfunction

  // Pixel `x` of a sprite ROM's word. Values 1 to 3 are the outline's soft edge.
  function automatic ink_t sprite_ink(input logic [15:0] word, input logic [1:0] x,
                                      input palette_t palette);
    logic [3:0] pixel;
    pixel = word[{x, 2'b00}+:4];
    return {
      pixel < 4'd4 ? 3'(pixel) : Opaque,
      palette[3] ? CursorColours[pixel] : SideColours[{palette[2:0], pixel}]
    };
  endfunction

  // A sprite is 48 rows of twelve words.
  function automatic logic [14:0] sprite_address(input sprite_t sprite, input logic [5:0] y,
                                                 input logic [3:0] word);
    logic [10:0] row;
    row = 11'({sprite, 5'b0}) + 11'({sprite, 4'b0}) + 11'(y);
    return 15'({row, 3'b0}) + 15'({row, 2'b0}) + 15'(word);
  endfunction
endpackage
/* verilator lint_on UNUSEDPARAM */
