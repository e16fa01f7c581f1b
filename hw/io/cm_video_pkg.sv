// 640x480 at 60 Hz: the timing, and the signal that VGA and DVI outputs share.

// No design uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_video_pkg;
  typedef logic [9:0] coordinate_t;
  // Red, green and blue, four bits each.
  typedef logic [11:0] colour_t;

  localparam coordinate_t ScreenWidth = 10'd640;
  localparam coordinate_t HsyncStart = 10'd656;
  localparam coordinate_t HsyncEnd = 10'd752;
  localparam coordinate_t LineClocks = 10'd800;

  localparam coordinate_t ScreenHeight = 10'd480;
  localparam coordinate_t VsyncStart = 10'd490;
  localparam coordinate_t VsyncEnd = 10'd492;
  localparam coordinate_t FrameLines = 10'd525;

  // The syncs are at their wire levels: low during the pulse.
  typedef struct packed {
    logic visible;
    logic vsync;
    logic hsync;
  } sync_t;

  // The colour is zero outside the visible area.
  typedef struct packed {
    logic    visible;
    logic    vsync;
    logic    hsync;
    colour_t colour;
  } video_t;
endpackage
/* verilator lint_on UNUSEDPARAM */
