// The console, clocked once for each change of step_i. The simulator then runs a whole cycle in one
// call, where a plain clock would take a second call for its falling edge.
`default_nettype none

module cm_console_stepped
  import cm_link_pkg::*;
  import cm_video_pkg::*;
  import cm_snapshot_pkg::*;
(
    input  wire logic      step_i,

    // As on cm_console. The reset and the ports' inputs must settle in a call before the step.
    input  wire logic      rst_i,
    input  wire logic      ps2_clk_i,
    input  wire logic      ps2_data_i,
    output logic           ps2_clk_low_o,
    output logic           ps2_data_low_o,
    input  wire logic      keyboard_clk_i,
    input  wire logic      keyboard_data_i,
    output snapshot_t      snapshot_o,
    input  wire logic      restore_i,
    input  wire snapshot_t restored_i,
    input  wire logic      outside_time_i,
    input  wire logic [7:0] outside_tenths_i,
    output video_t         video_o,
    output logic           busy_o,

    output logic           chess_request_valid_o,
    input  wire logic      chess_request_ready_i,
    output request_t       chess_request_o,
    input  wire logic      chess_response_valid_i,
    output logic           chess_response_ready_o,
    input  wire response_t chess_response_i,

    output logic           gomoku_request_valid_o,
    input  wire logic      gomoku_request_ready_i,
    output request_t       gomoku_request_o,
    input  wire logic      gomoku_response_valid_i,
    output logic           gomoku_response_ready_o,
    input  wire response_t gomoku_response_i
);
  logic clk_i, stepped_q;
  assign clk_i = step_i != stepped_q;
  always_ff @(posedge clk_i) stepped_q <= !stepped_q;

  // The simulated cores are far slower than a board's, so a move gets fewer nodes.
  cm_console #(
      .ChessNodes (400_000),
      .GomokuNodes(200_000)
  ) u_console (.*);
endmodule

`default_nettype wire
