// Shows the chess core's next three moves, its depth and its score on an HD44780, as it searches.
// Only the copying runs on the core's clock. The two clocks may be the same.
`default_nettype none

module cm_lcd
  import cm_chess_link_pkg::*;
  import cm_lcd_pkg::*;
#(
    // Of clk_i.
    parameter int ClockHz = 25_000_000
) (
    input  wire logic       core_clk_i,
    input  wire logic       core_rst_i,
    input  wire progress_t  progress_i,
    output logic            peek_valid_o,
    input  wire logic       peek_ready_i,
    output logic      [5:0] peek_ply_o,
    input  wire move_t      peek_move_i,

    input  wire logic       clk_i,
    input  wire logic       rst_i,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o
);
  logic copy_valid, copy_ready, shown_valid, shown_ready, byte_valid, byte_ready, command;
  shown_t copy, shown;
  logic [7:0] text_byte;

  cm_line_reader u_reader (
      .clk_i  (core_clk_i),
      .rst_i  (core_rst_i),
      .valid_o(copy_valid),
      .ready_i(copy_ready),
      .shown_o(copy),
      .*
  );

  cm_crossing #(.Width($bits(shown_t))) u_crossing (
      .in_clk_i   (core_clk_i),
      .in_rst_i   (core_rst_i),
      .in_valid_i (copy_valid),
      .in_ready_o (copy_ready),
      .in_i       (copy),
      .out_clk_i  (clk_i),
      .out_rst_i  (rst_i),
      .out_valid_o(shown_valid),
      .out_ready_i(shown_ready),
      .out_o      (shown)
  );

  cm_line_text u_text (
      .clk_i,
      .rst_i,
      .shown_valid_i(shown_valid),
      .shown_ready_o(shown_ready),
      .shown_i      (shown),
      .valid_o      (byte_valid),
      .ready_i      (byte_ready),
      .command_o    (command),
      .byte_o       (text_byte)
  );

  cm_hd44780 #(.ClockHz(ClockHz)) u_driver (
      .valid_i  (byte_valid),
      .ready_o  (byte_ready),
      .command_i(command),
      .byte_i   (text_byte),
      .*
  );
endmodule

`default_nettype wire
