// Gives every board's top level the same ports: its pins, its PLLs' outputs and its cores' sockets.
// One of ULX3S, ULX3S_CONSOLE, NEXYS and DE10LITE is defined.
`default_nettype none

module cm_board_bench (
    // From bit 0: the link's and the pixels' clock, the cores', and DVI's.
    input  wire logic [2:0]       clocks_i,
    // What the oscillator and the PLLs' settings make them; 0 for one that the board lacks.
    output logic      [2:0][31:0] khz_o,
    input  wire logic             settled_i,

    input  wire logic             reset_ni,
    input  wire logic             uart_rx_i,
    output logic                  uart_tx_o,
    output logic                  lcd_rs_o,
    output logic                  lcd_e_o,
    output logic      [3:0]       lcd_data_o,
    output logic      [3:0]       leds_o,

    // The mouse's side of the two open-drain lines, and their levels: clock, then data.
    input  wire logic [1:0]       mouse_low_i,
    output logic      [1:0]       ps2_o,
    input  wire logic [1:0]       keyboard_low_i,
    output logic      [3:0]       gpdi_o,
    output logic      [3:0]       vga_red_o,
    output logic      [3:0]       vga_green_o,
    output logic      [3:0]       vga_blue_o,
    output logic                  vga_hsync_o,
    output logic                  vga_vsync_o,

    // The SDRAM's pins as a to_sdram_t, its clock, and what it drives. A board without one has no clock.
    output logic      [35:0]      sdram_o,
    output logic                  sdram_clk_o,
    input  wire logic [15:0]      sdram_data_i,

    input  wire cm_memory_pkg::to_memory_t chess_to_memory_i,
    output cm_memory_pkg::from_memory_t    chess_from_memory_o,

    // As crates/sim/src/board/socket.rs packs them.
    output logic      [127:0]     to_chess_o,
    input  wire logic [159:0]     from_chess_i,
    output logic      [127:0]     to_gomoku_o,
    input  wire logic [159:0]     from_gomoku_i
);
  tri1 ps2_clk_io, ps2_data_io;
  assign ps2_clk_io = mouse_low_i[0] ? 1'b0 : 1'bz;
  assign ps2_data_io = mouse_low_i[1] ? 1'b0 : 1'bz;
  assign ps2_o = {ps2_data_io, ps2_clk_io};

  logic keyboard_clk_i, keyboard_data_i;
  assign {keyboard_data_i, keyboard_clk_i} = ~keyboard_low_i;

`ifdef NEXYS
  assign {sdram_o, sdram_clk_o} = '0;
`else
  logic sdram_cke_o, sdram_cs_no, drives;
  logic [2:0] sdram_command_o;
  logic [1:0] sdram_bank_o, sdram_mask_o;
  logic [12:0] sdram_address_o;
  wire [15:0] sdram_data_io;
  `ifdef DE10LITE
    assign drives = u_top.u_memory_pins.pins_q.drives;
  `else
    assign drives = !u_top.u_memory.g_data[0].floats_q;
  `endif
  assign sdram_data_io = drives ? 'z : sdram_data_i;
  assign sdram_o = {
    sdram_cke_o && !sdram_cs_no ? sdram_command_o : 3'b111,
    sdram_bank_o, sdram_address_o, |sdram_mask_o, drives, sdram_data_io
  };
`endif

`define PLL(path, first, second) \
  assign path.clocks = {clocks_i[second], clocks_i[first]}; \
  assign path.settled = settled_i; \
  assign {khz_o[second], khz_o[first]} = {path.second_khz, path.first_khz};

`define ULX3S_CORE_PLL \
  assign u_top.u_core_pll.u_pll.clocks = {clocks_i[1], 1'b0}; \
  assign u_top.u_core_pll.u_pll.settled = settled_i; \
  assign khz_o[1] = u_top.u_core_pll.u_pll.second_khz;

`define PORT(core, to, from) \
  assign to[98:0] = {core.response_ready_i, core.request_valid_i, core.rst_i, core.request_i}; \
  assign {core.response_valid_o, core.request_ready_o, core.response_o} = from[97:0];

`ifdef ULX3S
  `define MACHINE u_top.u_machine
  logic [7:0] led_o;
  cm_ulx3s u_top (.clk_25mhz_i(clocks_i[0]), .unused_esp32_i('1), .*);
  `ULX3S_CORE_PLL
  assign {khz_o[2], khz_o[0]} = {32'd0, 32'd25_000};
`elsif ULX3S_CONSOLE
  `define MACHINE u_top.u_machine
  `define GOMOKU
  logic [7:0] led_o;
  cm_ulx3s_console u_top (.clk_25mhz_i(1'b0), .unused_esp32_i('1), .ps2_pull_up_o(), .*);
  `ULX3S_CORE_PLL
  `PLL(u_top.u_video_pll.u_pll, 2, 0)
`else
  logic [3:0] led_o;
  `ifdef NEXYS
    `define MACHINE u_top.u_vga.u_machine
    `define GOMOKU
    cm_nexys u_top (.clk_100mhz_i(1'b0), .*);
  `else
    `define MACHINE u_top.u_vga.u_machine
    cm_de10lite u_top (.clk_50mhz_i(1'b0), .*);
  `endif
  `PLL(u_top.u_pll, 0, 1)
  assign khz_o[2] = '0;
`endif

  assign leds_o = 4'(led_o);

`define CHESS `MACHINE.u_chess.u_core
  `PORT(`CHESS, to_chess_o, from_chess_i)
  assign to_chess_o[127:99] = 29'({`CHESS.peek_ply_i, `CHESS.peek_valid_i});
  assign {`CHESS.progress_o, `CHESS.peek_move_o, `CHESS.peek_ready_o} = from_chess_i[146:98];
  assign `CHESS.to_memory_o = chess_to_memory_i;
  assign chess_from_memory_o = `CHESS.from_memory_i;

`ifdef GOMOKU
  `PORT(`MACHINE.g_gomoku.u_gomoku.u_core, to_gomoku_o, from_gomoku_i)
`endif
endmodule

`default_nettype wire
