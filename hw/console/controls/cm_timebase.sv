// Counts tenths of a second, once a frame: from the pixel clock, or from outside where that clock
// does not keep real time.
`default_nettype none

module cm_timebase
  import cm_video_pkg::*;
#(
    parameter int ClockHz = 25_000_000
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire logic       frame_i,

    // As on cm_console.
    input  wire logic       outside_time_i,
    input  wire logic [7:0] outside_tenths_i,

    output logic [7:0]      tenths_o
);
  localparam int TenthLines = ClockHz / (10 * int'(LineClocks));
  localparam int Bits = $clog2(TenthLines + int'(FrameLines));

  if (TenthLines < int'(FrameLines)) begin : g_check
    $error("ClockHz must give at least ten frames a second");
  end

  logic [Bits-1:0] lines_q;
  logic whole;

  assign whole = lines_q >= Bits'(TenthLines - int'(FrameLines));

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      lines_q  <= '0;
      tenths_o <= '0;
    end else if (frame_i) begin
      lines_q  <= lines_q + Bits'(FrameLines) - (whole ? Bits'(TenthLines) : '0);
      tenths_o <= outside_time_i ? outside_tenths_i : tenths_o + 8'(whole);
    end
  end
endmodule

`default_nettype wire
