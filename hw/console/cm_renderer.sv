// Draws the scene as the beam scans, with no frame buffer. From the back, the layers are the
// backdrop, the board with its marks and pieces, text, the lifted piece, the menu and the cursor.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_renderer
  import cm_video_pkg::*;
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
(
    input  wire logic        clk_i,

    // From cm_vga_timing.
    input  wire coordinate_t x_i,
    input  wire coordinate_t y_i,
    input  wire sync_t       sync_i,

    // From cm_scene.
    input  wire scene_t      scene_i,
    input  wire lifted_t     lifted_i,
    input  wire point_t      cursor_i,
    output logic             tile_read_o,
    output logic [7:0]       tile_index_o,
    input  wire tile_t       tile_i,
    output logic             letter_read_o,
    output logic [9:0]       letter_index_o,
    input  wire letter_t     letter_i,

    // Seven cycles behind the beam.
    output video_t           video_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  localparam ink_t Dimming = {3'd2, 12'h111};

  // The upper layers are shorter pipelines, so they start later.
  coordinate_t x_1, x_2, x_3;
  sync_t [6:2] sync_q;

  track_t column, row;
  logic board_shown, in_menu;
  colour_t backdrop, ground, lower_q;
  ink_t piece, text, lifted, cursor;

  logic board_read, lifted_read, cursor_read;
  logic [14:0] board_address;
  logic [5:0] lifted_row;
  logic [3:0] lifted_column;
  // The cursor is smaller than a sprite.
  /* verilator lint_off UNUSEDSIGNAL */
  logic [5:0] cursor_row;
  logic [3:0] cursor_column;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [15:0] board_word, lifted_word, cursor_word;

  assign tile_read_o  = column.on_board;
  assign tile_index_o = {row.index, column.index};

  cm_sprite_rom u_sprites (
      .clk_i,
      .read_i(board_read),
      .address_i(board_address),
      .word_o(board_word),
      .second_read_i(lifted_read),
      .second_address_i(sprite_address(lifted_i.sprite, lifted_row, lifted_column)),
      .second_word_o(lifted_word)
  );

  cm_cursor_rom u_cursor_rom (
      .clk_i,
      .read_i(cursor_read),
      .address_i({cursor_row[4:0], cursor_column[1:0]}),
      .word_o(cursor_word)
  );

  cm_backdrop_layer u_backdrop (
      .clk_i,
      .x_i,
      .y_i,
      .picture_i(scene_i.board == BoardNone),
      .flipped_i(scene_i.flipped),
      .bar_i(scene_i.bar),
      .bar_white_i(scene_i.bar_white),
      .colour_o(backdrop)
  );

  cm_board_layer u_board (
      .clk_i,
      .x_i,
      .y_i,
      .board_i(scene_i.board),
      .lines_i(scene_i.lines),
      .column_o(column),
      .row_o(row),
      .tile_i,
      .read_o(board_read),
      .address_o(board_address),
      .word_i(board_word),
      .shown_o(board_shown),
      .ground_o(ground),
      .piece_o(piece)
  );

  cm_text_layer u_text (
      .clk_i,
      .x_i(x_2),
      .y_i,
      .column_i(column),
      .row_i(row),
      .board_i(scene_i.board),
      .flipped_i(scene_i.flipped),
      .menu_i(scene_i.menu),
      .read_o(letter_read_o),
      .index_o(letter_index_o),
      .letter_i,
      .ink_o(text),
      .menu_o(in_menu)
  );

  cm_sprite_layer u_lifted (
      .clk_i,
      .x_i(x_3),
      .y_i,
      .shown_i(lifted_i.sprite != SpriteNone),
      .at_i(lifted_i.at),
      .palette_i(lifted_i.palette),
      .read_o(lifted_read),
      .row_o(lifted_row),
      .column_o(lifted_column),
      .word_i(lifted_word),
      .ink_o(lifted)
  );

  cm_sprite_layer #(
      .Width  (16),
      .Height (24),
      .AnchorX(1),
      .AnchorY(1)
  ) u_cursor (
      .clk_i,
      .x_i(x_3),
      .y_i,
      .shown_i(1'b1),
      .at_i(cursor_i),
      .palette_i(CursorPalette),
      .read_o(cursor_read),
      .row_o(cursor_row),
      .column_o(cursor_column),
      .word_i(cursor_word),
      .ink_o(cursor)
  );

  function automatic colour_t upper();
    if (in_menu) begin
      upper = text.colour;
    end else begin
      upper = over(over(lower_q, text), lifted);
      if (scene_i.dimmed) upper = over(upper, Dimming);
    end
    upper = over(upper, cursor);
  endfunction

  // Defaults come first: given an if and an else, the simulator works out both sides.
  always_ff @(posedge clk_i) begin
    video_o <= {sync_q[6], 12'h000};
    if (sync_q[6].visible) video_o <= {sync_q[6], upper()};

    lower_q <= backdrop;
    if (board_shown) lower_q <= over(ground, piece);

    sync_q <= {sync_q[5:2], sync_i};
    x_3    <= x_2;
    x_2    <= x_1;
    x_1    <= x_i;
  end
endmodule

`default_nettype wire
