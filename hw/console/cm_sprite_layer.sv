// Draws one sprite anywhere on the screen, or partly off it.
`default_nettype none

module cm_sprite_layer
  import cm_video_pkg::*;
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
#(
    parameter int Width = 48,
    parameter int Height = 48,
    // The sprite's pixel that lies on at_i.
    parameter int AnchorX = 24,
    parameter int AnchorY = 24
) (
    input  wire logic        clk_i,
    input  wire coordinate_t x_i,
    input  wire coordinate_t y_i,

    input  wire logic        shown_i,
    input  wire point_t      at_i,
    input  wire palette_t    palette_i,

    // The sprite's ROM, by row and by word of four pixels.
    output logic             read_o,
    output logic [5:0]       row_o,
    output logic [3:0]       column_o,
    input  wire logic [15:0] word_i,

    // Three cycles behind x_i.
    output ink_t             ink_o
);
  logic in_rows_q, read_q;
  logic [1:0] pixel_q, late_pixel_q;

  task automatic find_row(input coordinate_t row);
    in_rows_q <= shown_i && row < 10'(Height);
    row_o     <= row[5:0];
  endtask

  task automatic find_pixel(input coordinate_t column);
    read_o  <= column < 10'(Width);
    pixel_q <= column[1:0];
    column_o  <= column[5:2];
  endtask

  always_ff @(posedge clk_i) begin
    if (in_rows_q) begin
      if (read_q) ink_o <= sprite_ink(word_i, late_pixel_q, palette_i);
      else ink_o.alpha <= '0;
      read_q       <= read_o;
      late_pixel_q <= pixel_q;
      find_pixel(x_i - at_i.x + 10'(AnchorX));
    end

    // Each line is prepared during the one before, well after the sprite's last pixel.
    if (x_i == HsyncEnd) begin
      find_row((y_i == FrameLines - 1'b1 ? '0 : y_i + 1'b1) - at_i.y + 10'(AnchorY));
      ink_o.alpha <= '0;
    end
  end
endmodule

`default_nettype wire
