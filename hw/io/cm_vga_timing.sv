// The beam of 640x480 at 60 Hz, from a pixel clock of 25 to 25.2 MHz.
`default_nettype none

module cm_vga_timing
  import cm_video_pkg::*;
(
    input  wire logic   clk_i,
    input  wire logic   rst_i,

    // The first visible pixel is 0, 0. A reset puts the beam at the start of vertical blanking.
    output coordinate_t x_o,
    output coordinate_t y_o,
    // Describes the beam's position of one cycle before.
    output sync_t       sync_o
);
  always_ff @(posedge clk_i) begin
    sync_o <= '{
        visible: x_o < ScreenWidth && y_o < ScreenHeight,
        vsync: y_o < VsyncStart || y_o >= VsyncEnd,
        hsync: x_o < HsyncStart || x_o >= HsyncEnd
    };
    if (rst_i) begin
      x_o <= '0;
      y_o <= ScreenHeight;
    end else if (x_o != LineClocks - 1'b1) begin
      x_o <= x_o + 1'b1;
    end else begin
      x_o <= '0;
      y_o <= y_o == FrameLines - 1'b1 ? '0 : y_o + 1'b1;
    end
  end
endmodule

`default_nettype wire
