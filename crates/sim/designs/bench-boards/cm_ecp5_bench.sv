// The ECPIX-5's top level, or else the Colorlight i9's. cm_board_bench describes the ports.
`default_nettype none

module cm_ecp5_bench (
    input  wire logic [2:0]       clocks_i,
    output logic      [2:0][31:0] khz_o,
    input  wire logic             settled_i,

    input  wire logic             reset_ni,
    input  wire logic             uart_rx_i,
    output logic                  uart_tx_o,
    output logic                  lcd_rs_o,
    output logic                  lcd_e_o,
    output logic      [3:0]       lcd_data_o,
    output logic      [3:0]       leds_o,

    output logic      [127:0]     to_chess_o,
    input  wire logic [159:0]     from_chess_i
);
`ifdef ECPIX5
  logic [3:0] red_no, green_no, blue_no;
  cm_ecpix5 u_top (.clk_100mhz_i(1'b0), .*);
  assign leds_o = ~(red_no & green_no & blue_no);
`else
  logic led_no;
  cm_colorlight_i9 u_top (.clk_25mhz_i(1'b0), .*);
  assign leds_o = {3'b0, !led_no};
`endif

`define PLL u_top.u_engine.u_pll.u_pll
  assign `PLL.clocks = clocks_i[1:0];
  assign `PLL.settled = settled_i;
  assign khz_o = {32'd0, `PLL.second_khz, `PLL.first_khz};

`define CORE u_top.u_engine.u_machine.u_chess.u_core
  assign to_chess_o = 128'({
    `CORE.peek_ply_i, `CORE.peek_valid_i,
    `CORE.response_ready_i, `CORE.request_valid_i, `CORE.rst_i, `CORE.request_i
  });
  assign {
    `CORE.progress_o, `CORE.peek_move_o, `CORE.peek_ready_o,
    `CORE.response_valid_o, `CORE.request_ready_o, `CORE.response_o
  } = from_chess_i[146:0];
endmodule

`default_nettype wire
