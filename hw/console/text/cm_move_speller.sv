// Spells a move, a glyph at a time: one of the game in standard algebraic notation, one of the
// computer's line by its squares, or a Gomoku cell. Each is a row of slots, some of them left out.
`default_nettype none

module cm_move_speller
  import cm_chess_link_pkg::*;
  import cm_art_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       painting_i,

    // The glyph follows these by one cycle, and position_i at once.
    input  wire logic       gomoku_i,
    input  wire note_t      note_i,
    input  wire logic       mates_i,
    // The move is of the line, which has no remarks but for castling.
    input  wire logic       in_line_i,
    input  wire logic [2:0] position_i,
    output glyph_t          glyph_o
);
  localparam int Slots = 9;

  // From the last slot to the first.
  glyph_t [Slots-1:0] glyphs_q;
  logic [Slots-1:0] shown_q;

  function automatic glyph_t role_glyph(input role_t role);
    return 7'(64'({"  KQRBN", "  "} >> {role, 3'b000}));
  endfunction

  function automatic logic [13:0] square_glyphs(input square_t square);
    return {7'("1") + 7'(square[5:3]), 7'("a") + 7'(square[2:0])};
  endfunction

  task automatic spell_chess(input move_t move, input remark_t remark);
    glyph_t sign;
    sign = mates_i ? GlyphMate : 7'("+");
    glyphs_q <= {
      sign, role_glyph(move.promotion), 7'("="), square_glyphs(move.to),
      in_line_i ? 7'("-") : 7'("x"), square_glyphs(move.from), role_glyph(remark.role)
    };
    shown_q <= {
      remark.checks, {2{move.promotion != RoleNone}}, 2'b11, remark.captured != RoleNone,
      remark.names_rank, remark.names_file, remark.role != RolePawn
    };
    if (in_line_i) shown_q <= {1'b0, move.promotion != RoleNone, 7'b0111110};
    if (remark.castles) begin
      glyphs_q[5:1] <= {7'("O"), 7'("-"), 7'("O"), 7'("-"), 7'("O")};
      shown_q <= {remark.checks, 2'b00, {2{!castles_short(move)}}, 4'b1110};
    end
  endtask

  // Rows count from 1. A host may have passed, which is the row of all ones.
  task automatic spell_cell(input logic [3:0] row, column);
    glyphs_q[3:1] <= {7'("1") + 7'(row) - (row > 4'd8 ? 7'd10 : '0), 7'("1"), 7'("a") + 7'(column)};
    shown_q <= &row ? '0 : {5'b0, 1'b1, row > 4'd8, 2'b10};
  endtask

  always_comb begin
    logic [3:0] passed;
    glyph_o = 7'(" ");
    passed = '0;
    if (painting_i) begin
      for (int slot = 0; slot < Slots; slot++) begin
        if (shown_q[slot] && passed == 4'(position_i)) glyph_o = glyphs_q[slot];
        passed = passed + 4'(shown_q[slot]);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (painting_i) begin
      spell_chess(note_i.move, note_i.remark);
      if (gomoku_i) spell_cell(note_i.move[8:5], note_i.move[3:0]);
    end
  end
endmodule

`default_nettype wire
