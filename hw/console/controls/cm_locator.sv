// Finds what a point of the screen is over: a board's cell, or something to choose.
`default_nettype none

module cm_locator
  import cm_video_pkg::*;
  import cm_scene_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
  import cm_layout_pkg::*;
(
    input  wire logic    clk_i,
    input  wire screen_e screen_i,
    input  wire logic    gomoku_i,

    // The spot is right after two enabled cycles with the same point.
    input  wire logic    enable_i,
    input  wire point_t  at_i,
    output spot_t        spot_o
);
  // A cell of the scene's text.
  logic on_text_q;
  logic [4:0] row_q, column_q;

  function automatic logic has_menu();
    return screen_i != ScreenPlay && screen_i != ScreenSetUp;
  endfunction

  function automatic place_t place();
    coordinate_t x, y, size;
    logic [11:0] reciprocal;
    // Half of each Gomoku line belongs to the cell on either side of it.
    x = at_i.x - (gomoku_i ? GomokuLeft + 1'b1 : ChessCorner);
    y = at_i.y - (gomoku_i ? GomokuTop + 1'b1 : ChessCorner);
    size = gomoku_i ? GomokuSize - GomokuLine : ChessSize;
    reciprocal = 12'(gomoku_i ? 65536 / 32'(GomokuPitch) : 65536 / 32'(ChessPitch)) + 1'b1;
    return {
      x < size && y < size && !has_menu(),
      4'(20'(y[8:0]) * 20'(reciprocal) >> 16),
      4'(20'(x[8:0]) * 20'(reciprocal) >> 16)
    };
  endfunction

  task automatic find_in_menu();
    menu_t menu;
    coordinate_t x, y;
    menu = menu_on(screen_i, gomoku_i);
    x = at_i.x - menu.corner.x;
    y = at_i.y - menu.corner.y;
    on_text_q <= x < MenuWidth && y < {1'b0, menu.rows, 5'b0};
    row_q     <= FirstMenuRow + 5'(y[8:5]);
    column_q  <= x[7:3];
  endtask

  task automatic find_in_panel();
    coordinate_t left;
    logic [8:0] y;
    left = gomoku_i ? GomokuPanelLeft : ChessPanelLeft;
    y = 9'(at_i.y - PanelTop);
    on_text_q <= at_i.x >= left && at_i.x < PanelRight && y < 9'(ButtonTop + MenuPitch - PanelTop);
    row_q <= at_i.y >= ButtonTop ? ButtonRow : 5'(17'(y) * 17'(4096 / 32'(PanelPitch) + 1) >> 12);
    column_q <= 5'(at_i.x - left >> 3);
  endtask

  function automatic choice_t choice();
    /* verilator lint_off UNUSEDSIGNAL */
    control_t control;
    /* verilator lint_on UNUSEDSIGNAL */
    control = control_at(screen_i, gomoku_i, row_q, column_q);
    if (on_text_q) return control.choice;
    // A click beside a game's menu closes it.
    return {has_menu() && screen_i != ScreenStart ? ItemOutsideMenu : ItemNone, 5'd0};
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      spot_o <= {choice(), place()};
      if (has_menu()) find_in_menu();
      else find_in_panel();
    end
  end
endmodule

`default_nettype wire
