// Describes the side panel and the open menu for the scene, a letter at a time. Each letter belongs
// to a label: a phrase from a ROM, whose fields are filled in with a number or with moves.
`default_nettype none

module cm_text_painter
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
  import cm_console_pkg::*;
  import cm_layout_pkg::*;
  import cm_label_pkg::*;
#(
    parameter bit HasGomoku = 1'b1
) (
    input  wire logic       clk_i,
    input  wire logic       painting_i,

    // From cm_controls.
    input  wire settings_t  settings_i,
    input  wire logic       flipped_i,
    input  wire choice_t    hover_i,
    input  wire standing_t  standing_i,
    input  wire logic       skips_first_i,
    input  wire logic [8:0] top_row_i,
    input  wire logic       thinking_i,
    input  wire plea_t      plea_i,
    input  wire logic       hinting_i,
    input  wire clocks_t    clocks_i,
    input  wire draft_t     draft_i,

    // From cm_game_session.
    input  wire view_t      view_i,
    input  wire opinion_t   opinion_i,
    input  wire census_t    census_i,
    input  wire captures_t  captures_i,
    output logic      [9:0] listed_o,
    input  wire note_t      note_i,

    // The row and column must hold for five cycles, after which the letter is right.
    input  wire logic [4:0] row_i,
    input  wire logic [4:0] column_i,
    output letter_t         letter_o
);
  control_t control_q;
  label_t control_label, panel_label, label;
  // The plies that lead to the position after the listed move.
  logic [10:0] plies_q;
  note_t line_note_q;
  logic [3:0][3:0] digits_q;
  logic [10:0] address_q;
  logic in_phrase_q, in_list, hovered;
  code_t code;
  glyph_t move_glyph;

  assign in_list = control_q.choice.item == ItemListedMove;
  assign label = in_list || control_q.choice.item == ItemNone ? panel_label : control_label;
  // Only in a panel does an item's index tell one button from another.
  assign hovered = hover_i.item == control_q.choice.item
      && (row_i >= FirstMenuRow || hover_i.index == control_q.choice.index);
  assign listed_o = plies_q[9:0] - 1'b1;

  cm_control_labels #(.HasGomoku(HasGomoku)) u_controls (
      .control_i(control_q),
      .hovered_i(hovered),
      .label_o(control_label),
      .*
  );

  cm_panel_labels u_panel (.label_o(panel_label), .*);

  cm_move_speller u_speller (
      .gomoku_i(settings_i.gomoku),
      .note_i(in_list ? note_i : line_note_q),
      .mates_i(standing_i.verdict == VerdictCheckmate && plies_q == 11'(standing_i.plies)),
      .in_line_i(!in_list),
      .position_i(code.value[2:0]),
      .glyph_o(move_glyph),
      .*
  );

  cm_phrase_rom u_phrases (
      .clk_i,
      .read_i(painting_i),
      .address_i(address_q),
      .word_o(code)
  );

  // Four plies are too few for a rook to take the king's place and then go to a corner. Castling
  // that only Chess960 has is shown as the king going to its rook.
  function automatic note_t line_note(input cm_chess_link_pkg::move_t move);
    line_note = 25'(move);
    line_note.remark.castles = move.from[2:0] == 3'd4 && (move.to[2:0] == 3'd0 || move.to[2:0] == 3'd7)
        && move.to[5:3] == {3{move.from[5]}} && move.from[5:3] == move.to[5:3]
        && opinion_i.king_at_home[move.from[5]];
  endfunction

  // Shift and add three.
  function automatic logic [15:0] decimal(input logic [13:0] binary);
    decimal = '0;
    for (int i = 13; i >= 0; i--) begin
      for (int low = 0; low < 16; low += 4) begin
        decimal[low+:4] = 4'(64'h0000_00cb_a984_3210 >> {decimal[low+:4], 2'b00});
      end
      decimal = {decimal[14:0], binary[i]};
    end
  endfunction

  task automatic find_in_phrase();
    logic [4:0] start, offset;
    start = 5'((6'(label.first) + 6'(label.last) + 6'd1 - 6'(label.phrase.length)) >> 1);
    offset = column_i - (label.centred ? start : label.first);
    in_phrase_q <= offset < label.phrase.length;
    address_q   <= label.phrase.start + 11'(offset);
  endtask

  // Bits 0-1 of a digit's code are its place, and bit 2 keeps a leading zero.
  function automatic glyph_t glyph();
    if (!in_phrase_q) return 7'(" ");
    case (code.field)
      FieldDigit: begin
        if (!code.value[2] && digits_q >> {code.value[1:0], 2'b00} == '0) return 7'(" ");
        return 7'("0") | 7'(digits_q[code.value[1:0]]);
      end
      FieldMove: return (in_list ? plies_q == '0 : line_note_q.move == '0) ? 7'(" ") : move_glyph;
      FieldSign: return opinion_i.score < 0 ? 7'("-") : 7'("+");
      default: return code.value;
    endcase
  endfunction

  function automatic letter_t letter();
    letter = {label.style, column_i == label.first, column_i == label.last, glyph()};
    if (column_i < label.first || column_i > label.last) begin
      letter.style = StylePlain;
    end else if (control_q.choice.item >= ItemMode
                 && (column_i == MenuFirstColumn + 5'd1 || column_i == MenuLastColumn - 5'd1)) begin
      letter.glyph = column_i[4] ? GlyphNext : GlyphPrevious;
      if (hovered && hover_i.index[0] != column_i[4]) letter.style = StyleArrow;
    end else if (in_list) begin
      letter.left_end = 1'b0;
      if (code.field == FieldDigit) letter.style = StyleSheetDim;
      else if (plies_q == 11'(view_i.ply)) letter.style = StyleSheetAccent;
      if (plies_q > 11'(standing_i.plies) || standing_i.plies == '0) letter.glyph = 7'(" ");
    end
  endfunction

  always_ff @(posedge clk_i) begin
    if (painting_i) begin
      control_q <= control_at(settings_i.screen, settings_i.gomoku, row_i, column_i);
      line_note_q <= line_note(opinion_i.line[{row_i != LineRow, column_i >= ChessReplyColumn}]);

      plies_q <= listed_plies(top_row_i, control_q.choice.index, skips_first_i);

      digits_q <= decimal(label.number);
      find_in_phrase();

      letter_o <= letter();
    end
  end
endmodule

`default_nettype wire
