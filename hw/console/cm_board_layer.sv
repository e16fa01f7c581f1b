// Draws either board from its tiles: the squares or cells, their marks and their pieces.
`default_nettype none

module cm_board_layer
  import cm_video_pkg::*;
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
(
    input  wire logic        clk_i,
    input  wire coordinate_t x_i,
    input  wire coordinate_t y_i,
    input  wire board_e      board_i,
    input  wire colour_t     lines_i,

    // One cycle behind the beam, and the tile that they name one cycle later.
    output track_t           column_o,
    output track_t           row_o,
    input  wire tile_t       tile_i,

    // The sprite ROM.
    output logic             read_o,
    output logic [14:0]      address_o,
    input  wire logic [15:0] word_i,

    // Five cycles behind the beam. The inks are stale where the board is not shown.
    output logic             shown_o,
    output colour_t          ground_o,
    output ink_t             piece_o
);
  localparam colour_t TargetColour = 12'h253;
  localparam colour_t CheckColour = 12'hf00;

  // Each name ends in the cycles by which it trails the beam.
  logic shown_2, shown_3, shown_4, read_4;
  logic [5:0] offset_2;
  logic [1:0] pixel_3, pixel_4;
  /* verilator lint_off UNUSEDSIGNAL */
  tile_t tile_3, tile_4;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [10:0] distance_3;
  alpha_t mark_4;

  function automatic logic gomoku();
    return board_i == BoardGomoku;
  endfunction

  function automatic track_t tracked(input track_t track, input coordinate_t at, gomoku_start);
    tracked = track;
    if (!track.on_board) begin
      if (at == (gomoku() ? gomoku_start : ChessCorner)) tracked = {board_i != BoardNone, 10'b0};
    end else if (at >= (gomoku() ? gomoku_start + GomokuSize : ChessCorner + ChessSize)) begin
      tracked.on_board = 1'b0;
    end else if (track.offset == 6'((gomoku() ? GomokuPitch : ChessPitch) - 1'b1)) begin
      tracked = {1'b1, track.index + 4'd1, 6'b0};
    end else begin
      tracked.offset = track.offset + 1'b1;
    end
  endfunction

  // Centres the sprite on the square, or on the cell without its line.
  function automatic logic [5:0] in_sprite(input logic [5:0] offset);
    return offset + (SpriteSize >> 1) - 6'((gomoku() ? GomokuPitch + GomokuLine : ChessPitch) >> 1);
  endfunction

  // The square of a pixel's distance from the middle of a chess square, along one side.
  function automatic logic [10:0] squared(input logic [5:0] offset);
    logic [5:0] past;
    logic [4:0] near;
    past = offset - 6'(ChessPitch >> 1);
    near = past[4:0] ^ {5{past[5]}};
    return 11'(near) * 11'(5'(near + 1'b1));
  endfunction

  function automatic alpha_t mark_alpha();
    logic [2:0] ring;
    // Alternate pixels lie further out, which softens the glow's four steps.
    ring = 3'((distance_3 + (pixel_3[0] ^ row_o.offset[0] ? 11'd128 : '0)) >> 8);
    case (tile_3.mark)
      MarkDot: return distance_3 < 11'd64 ? 3'd2 : 3'(distance_3 < 11'd78);
      MarkCorners: return distance_3 > 11'd970 ? 3'd2 : 3'(distance_3 > 11'd920);
      MarkCheck: return ring[2] ? '0 : Opaque - ring;
      default: return '0;
    endcase
  endfunction

  function automatic ink_t piece_ink();
    piece_ink = sprite_ink(word_i, pixel_4, tile_4.palette);
    if (tile_4.ghost) piece_ink.alpha = piece_ink.alpha >> 1;
  endfunction

  task automatic find_sprite(input logic [5:0] x, y);
    tile_3  <= tile_i;
    pixel_3 <= x[1:0];
    if (gomoku() && (offset_2 < 6'(GomokuLine) || row_o.offset < 6'(GomokuLine))) begin
      tile_3.colour <= lines_i;
    end else if (tile_i.sprite != SpriteNone && x < SpriteSize && y < SpriteSize) begin
      read_o    <= 1'b1;
      address_o <= sprite_address(tile_i.sprite, y, x[5:2]);
    end
    if (tile_i.mark != MarkNone) distance_3 <= squared(offset_2) + squared(row_o.offset);
  endtask

  always_ff @(posedge clk_i) begin
    shown_o <= shown_4;
    if (shown_4) begin
      ground_o <= over(tile_4.colour,
                       {mark_4, tile_4.mark == MarkCheck ? CheckColour : TargetColour});
      piece_o  <= '0;
      if (read_4) piece_o <= piece_ink();
    end

    shown_4 <= shown_3;
    if (shown_3) begin
      read_4  <= read_o;
      tile_4  <= tile_3;
      pixel_4 <= pixel_3;
      mark_4  <= '0;
      if (tile_3.mark != MarkNone) mark_4 <= mark_alpha();
    end

    shown_3 <= shown_2;
    read_o  <= 1'b0;
    if (shown_2) find_sprite(in_sprite(offset_2), in_sprite(row_o.offset));

    shown_2  <= column_o.on_board && row_o.on_board;
    offset_2 <= column_o.offset;

    column_o <= tracked(column_o, x_i, GomokuLeft);
    if (x_i == '0) row_o <= tracked(row_o, y_i, GomokuTop);
  end
endmodule

`default_nettype wire
