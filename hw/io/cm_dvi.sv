// Sends a video signal as DVI: three TMDS lanes and a clock lane, two bits each for every cycle of
// a clock five times the pixel clock. The board adds the double-data-rate output cells.
`default_nettype none

module cm_dvi
  import cm_video_pkg::*;
(
    input  wire logic       clk_i,
    // From the same PLL as clk_i, in any phase.
    input  wire logic       clk_x5_i,
    input  wire logic       rst_i,

    input  wire video_t     video_i,

    // Blue, green, red and the clock, in clk_x5_i's domain. Bit 0 goes on the wire first.
    output logic [3:0][1:0] tmds_o
);
  logic [3:0][9:0] symbols;
  assign symbols[3] = 10'b0000011111;

  for (genvar lane = 0; lane < 3; lane++) begin : g_lane
    cm_tmds_encoder u_encoder (
        .clk_i,
        .visible_i(video_i.visible),
        .data_i({2{video_i.colour[4*lane+:4]}}),
        .control_i(lane == 0 ? {video_i.vsync, video_i.hsync} : 2'b00),
        .symbol_o(symbols[lane])
    );
  end

  // Flips with each new symbol. The fast side takes the symbols two or three of its cycles later,
  // in the middle of their five.
  logic toggle_q;
  always_ff @(posedge clk_i) toggle_q <= !toggle_q && !rst_i;

  logic [1:0] seen_q;
  logic load_q;
  logic [3:0][9:0] shift_q;

  always_ff @(posedge clk_x5_i) begin
    seen_q <= {seen_q[0], toggle_q};
    load_q <= seen_q[1] != seen_q[0];
    for (int lane = 0; lane < 4; lane++) begin
      shift_q[lane] <= load_q ? symbols[lane] : shift_q[lane] >> 2;
    end
  end

  always_comb for (int lane = 0; lane < 4; lane++) tmds_o[lane] = shift_q[lane][1:0];
endmodule

`default_nettype wire
