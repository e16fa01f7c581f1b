// Draws all text: the side panel, the board's labels, and the menu with its frame and buttons.
`default_nettype none

module cm_text_layer
  import cm_video_pkg::*;
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
(
    input  wire logic        clk_i,
    input  wire coordinate_t x_i,
    input  wire coordinate_t y_i,
    input  wire track_t      column_i,
    input  wire track_t      row_i,

    input  wire board_e      board_i,
    input  wire logic        flipped_i,
    input  wire menu_t       menu_i,

    // The scene's letters.
    output logic             read_o,
    output logic [9:0]       index_o,
    input  wire letter_t     letter_i,

    // Four cycles behind x_i. Inside the menu the ink is opaque.
    output ink_t             ink_o,
    output logic             menu_o
);
  localparam coordinate_t LabelTop = 10'd464;
  localparam coordinate_t ChessLabelLeft = 10'd4;
  localparam coordinate_t GomokuLabelLeft = 10'd74;
  localparam colour_t SheetColour = 12'h112;

  typedef enum logic [2:0] {
    SourceNone,
    SourceLabel,
    SourcePanel,
    SourceMenu,
    SourceMenuMargin,
    SourceMenuEdge
  } source_e;

  // Where a line of the screen crosses a row of text.
  typedef struct packed {
    logic       in_glyph;
    logic [3:0] glyph_line;
    logic       in_plate;
    // Lines to the plate's top or bottom, up to three.
    logic [1:0] from_edge;
  } crossing_t;

  typedef struct packed {
    source_e    source;
    glyph_t     label;
    logic [2:0] x;
    crossing_t  crossing;
  } pixel_t;

  // These hold for a whole line.
  logic in_panel_q, in_frame_q, in_menu_q;
  logic [4:0] panel_row_q, panel_line_q;
  logic [3:0] menu_row_q;
  logic [1:0] frame_edge_q;
  crossing_t panel_q, menu_q;

  /* verilator lint_off UNUSEDSIGNAL */
  pixel_t pixel_1, pixel_2, pixel_3;
  /* verilator lint_on UNUSEDSIGNAL */
  style_e style_3;
  logic at_end_3;
  logic [15:0] levels;

  cm_font_rom u_font (
      .clk_i,
      .read_i(pixel_2.crossing.in_glyph),
      .address_i({pixel_2.source == SourceLabel ? pixel_2.label : letter_i.glyph,
                  pixel_2.crossing.glyph_line}),
      .word_o(levels)
  );

  function automatic logic [1:0] up_to_three(input coordinate_t first, second);
    return first < 10'd3 ? first[1:0] : second < 10'd3 ? second[1:0] : 2'd3;
  endfunction

  // A glyph, and no plate, that starts at line `top`.
  function automatic crossing_t glyph_at(input logic [5:0] line, top);
    return {6'(line - top) < 6'd16, 4'(line - top), 3'b0};
  endfunction

  function automatic crossing_t button_at(input logic [4:0] line);
    button_at = glyph_at(6'(line), 6'd8);
    button_at.in_plate = line >= 5'd2 && line < 5'd30;
    button_at.from_edge = up_to_three(10'(line) - 10'd2, 10'd29 - 10'(line));
  endfunction

  function automatic crossing_t small_button_at(input logic [4:0] line);
    small_button_at = glyph_at(6'(line), 6'd2);
    small_button_at.in_plate = line < 5'd18;
    small_button_at.from_edge = up_to_three(10'(line), 10'd17 - 10'(line));
  endfunction

  function automatic alpha_t corner_alpha(input logic [1:0] x, y);
    if ((x != '0 && y != '0) || (x | y) == 2'd3) return Opaque;
    return (x | y) == 2'd2 ? 3'd3 : {1'b0, x | y};
  endfunction

  task automatic prepare_line();
    coordinate_t in_menu, in_frame, height;
    logic [4:0] row, line;
    {row, line} = {panel_row_q, panel_line_q + 5'd1};
    if (y_i == PanelTop) {row, line} = '0;
    else if (row != ButtonRow && line == 5'(PanelPitch)) {row, line} = {row + 5'd1, 5'd0};
    in_panel_q <= board_i != BoardNone && y_i >= PanelTop && y_i < ButtonTop + MenuPitch;
    {panel_row_q, panel_line_q} <= {row, line};
    panel_q <= row == ButtonRow ? button_at(line) : small_button_at(line);

    height = {1'b0, menu_i.rows, 5'b0};
    in_menu = y_i - menu_i.corner.y;
    in_frame = in_menu + MenuMargin;
    in_menu_q <= in_menu < height;
    in_frame_q <= menu_i.rows != '0 && in_frame < height + 2 * MenuMargin;
    frame_edge_q <= up_to_three(in_frame, height + MenuMargin - 1'b1 - in_menu);
    menu_row_q <= in_menu[8:5];
    menu_q <= button_at(in_menu[4:0]);
  endtask

  task automatic find_in_menu(input logic [7:0] x);
    logic [1:0] from_edge;
    from_edge = up_to_three(10'(x), {2'b0, ~x});
    if (corner_alpha(from_edge, frame_edge_q) < 3'd2) begin
      pixel_1 <= '0;
    end else if (from_edge == '0 || frame_edge_q == '0
                 || {from_edge, frame_edge_q} == 4'b0101) begin
      pixel_1 <= {SourceMenuEdge, 18'b0};
    end else if (in_menu_q) begin
      pixel_1 <= {SourceMenu, 7'b0, x[2:0], menu_q};
      read_o  <= 1'b1;
      index_o <= {FirstMenuRow + 5'(menu_row_q), x[7:3]};
    end else begin
      pixel_1 <= {SourceMenuMargin, 18'b0};
    end
  endtask

  task automatic find_in_panel(input coordinate_t x);
    if (x_i < PanelRight && x[9:8] == '0) begin
      pixel_1 <= {SourcePanel, 7'b0, x[2:0], panel_q};
      read_o  <= 1'b1;
      index_o <= {panel_row_q, x[7:3]};
    end
  endtask

  task automatic find_in_column_label();
    logic [5:0] x;
    logic [3:0] column;
    x = column_i.offset - (board_i == BoardGomoku ? 6'd13 : 6'd25);
    column = column_i.index ^ (board_i == BoardChess && flipped_i ? 4'd7 : '0);
    if (x < 6'd8)
      pixel_1 <= {SourceLabel, 7'("a") + 7'(column), x[2:0], glyph_at(y_i[5:0], LabelTop[5:0])};
  endtask

  // Gomoku counts its rows from the top, as its protocol and files do.
  task automatic find_in_row_label();
    coordinate_t x;
    logic [3:0] number;
    glyph_t glyph;
    x = x_i - (board_i == BoardGomoku ? GomokuLabelLeft : ChessLabelLeft - 10'd8);
    number = board_i == BoardGomoku || flipped_i ? row_i.index + 1'b1 : 4'd8 - row_i.index;
    if (x[3]) glyph = 7'("0") | {3'b0, number < 4'd10 ? number : number - 4'd10};
    else glyph = number < 4'd10 ? 7'(" ") : 7'("1");
    if (x < 10'd16)
      pixel_1 <= {SourceLabel, glyph, x[2:0],
                  glyph_at(row_i.offset, board_i == BoardGomoku ? 6'd8 : 6'd20)};
  endtask

  // The colour of the glyph, and of the plate under it.
  function automatic logic [23:0] colours(input style_e style);
    case (style)
      StyleDim: return {12'h99b, 12'h000};
      StyleAccent: return {12'hfc5, 12'h000};
      StyleAlert: return {12'hf66, 12'h000};
      StyleButton: return {12'heee, 12'h446};
      StyleHover: return {12'hfff, 12'h669};
      StyleArrow: return {12'hfc5, 12'h669};
      StylePrimary: return {12'hfff, 12'h374};
      StylePrimaryHover: return {12'hfff, 12'h495};
      StyleIdle: return {12'h99b, 12'h335};
      StyleUrgent: return {12'hfff, 12'hb33};
      StyleDark: return {12'h112, 12'hccd};
      StyleDarkPrimary: return {12'h112, 12'h6c8};
      StyleSheet: return {12'heee, SheetColour};
      StyleSheetDim: return {12'h99b, SheetColour};
      StyleSheetAccent: return {12'hfc5, SheetColour};
      default: return {12'heee, 12'h000};
    endcase
  endfunction

  // A plate's right end leaves a pixel free, which parts it from the next.
  function automatic alpha_t end_alpha();
    logic [1:0] inward;
    inward = pixel_3.x[2] ? 2'd2 - pixel_3.x[1:0] : pixel_3.x[1:0];
    return pixel_3.x == 3'd7 ? '0 : corner_alpha(inward, pixel_3.crossing.from_edge);
  endfunction

  function automatic ink_t ink();
    colour_t plate;
    {ink.colour, plate} = colours(style_3);
    ink.alpha = pixel_3.crossing.in_glyph ? level_alpha(levels[{pixel_3.x, 1'b0}+:2]) : '0;
    if (style_3 >= StyleSheet ? pixel_3.source == SourcePanel
                              : style_3 >= StyleButton && pixel_3.crossing.in_plate) begin
      ink.colour = over(plate, ink);
      ink.alpha = Opaque;
      if (at_end_3) ink.alpha = end_alpha();
    end
    if (pixel_3.source == SourceMenuEdge) ink = {Opaque, MenuEdgeColour};
    else if (pixel_3.source >= SourceMenu) ink = {Opaque, over(MenuColour, ink)};
  endfunction

  // Not always_ff: Verilator 5.052 takes the tasks for other processes.
  always @(posedge clk_i) begin
    menu_o <= pixel_3.source >= SourceMenu;
    ink_o  <= '0;
    if (pixel_3.source != SourceNone) ink_o <= ink();

    pixel_3 <= pixel_2;
    if (pixel_2.source != SourceNone) begin
      style_3  <= pixel_2.source == SourceLabel ? StyleDim : letter_i.style;
      at_end_3 <= pixel_2.x[2] ? letter_i.right_end : letter_i.left_end;
    end

    pixel_2 <= pixel_1;

    pixel_1 <= '0;
    read_o  <= 1'b0;
    if (in_frame_q && 10'(x_i - menu_i.corner.x) < MenuWidth)
      find_in_menu(8'(x_i - menu_i.corner.x));
    else if (y_i >= LabelTop && column_i.on_board) find_in_column_label();
    else if (x_i < GomokuLeft && row_i.on_board) find_in_row_label();
    else if (x_i >= ChessPanelLeft && in_panel_q)
      find_in_panel(x_i - (board_i == BoardGomoku ? GomokuPanelLeft : ChessPanelLeft));

    if (x_i == '0) prepare_line();
  end
endmodule

`default_nettype wire
