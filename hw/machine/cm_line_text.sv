// Spells a line for a display of 16 by 2:    e2e4 e7e5 g1f3
// A mate in three is +M3.                    depth 12 +0.35
// Each row is 32 slots: an address, characters that may be left out, and spaces to clear the rest.
`default_nettype none

module cm_line_text
  import cm_chess_link_pkg::*;
  import cm_lcd_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    // The line must hold until it is taken, which is when all of it has been written.
    input  wire logic       shown_valid_i,
    output logic            shown_ready_o,
    input  wire shown_t     shown_i,

    output logic            valid_o,
    input  wire logic       ready_i,
    output logic            command_o,
    output logic      [7:0] byte_o
);
  localparam int NumberBits = 14;
  localparam logic [7:0] LeftOut = '0;

  typedef enum logic [1:0] {Idle, Convert, Write} state_e;

  state_e state_q;
  logic [5:0] slot_q;
  logic [NumberBits-1:0] binary_q;
  logic [4:0][3:0] digits_q, adjusted;
  logic [NumberBits-1:0] size;
  logic mate, advances;
  // The slots of each row, the first in the highest byte.
  logic [31:0][7:0] moves_row, score_row;

  function automatic logic [7:0] digit(logic [3:0] value, logic shown);
    return shown ? {4'h3, value} : LeftOut;
  endfunction

  function automatic logic [15:0] square_text(square_t square);
    return {"a" + 8'(square[2:0]), "1" + 8'(square[5:3])};
  endfunction

  function automatic logic [47:0] move_text(move_t move);
    logic [7:0] letter;
    case (move.promotion)
      RoleKnight: letter = "n";
      RoleBishop: letter = "b";
      RoleRook: letter = "r";
      RoleQueen: letter = "q";
      default: letter = LeftOut;
    endcase
    return move == '0 ? "      " : {square_text(move.from), square_text(move.to), letter, " "};
  endfunction

  assign size = NumberBits'(shown_i.score < 0 ? -shown_i.score : shown_i.score);
  assign mate = size >= NumberBits'(MateBound);

  always_comb begin
    moves_row = {8'h80, "Cellmate", {23{" "}}};
    score_row = {8'hc0, {31{" "}}};
    if (state_q == Write && shown_i.moves[0] != '0) begin
      moves_row[30:13] = {move_text(shown_i.moves[0]), move_text(shown_i.moves[1]), move_text(shown_i.moves[2])};
      score_row[30:14] = {
        "depth ",
        digit(4'(shown_i.depth / 6'd10), shown_i.depth >= 6'd10),
        digit(4'(shown_i.depth % 6'd10), 1'b1),
        " ",
        shown_i.score < 0 ? "-" : "+",
        mate ? "M" : LeftOut,
        digit(digits_q[4], digits_q[4] != '0),
        digit(digits_q[3], digits_q[4:3] != '0),
        digit(digits_q[2], digits_q[4:2] != '0 || !mate),
        mate ? LeftOut : ".",
        digit(digits_q[1], digits_q[4:1] != '0 || !mate),
        digit(digits_q[0], 1'b1)
      };
    end
  end

  // Binary to decimal by shifting, with three added to each digit that would pass nine.
  always_comb begin
    for (int i = 0; i < 5; i++) adjusted[i] = digits_q[i] >= 4'd5 ? digits_q[i] + 4'd3 : digits_q[i];
  end

  assign byte_o = slot_q[5] ? score_row[~slot_q[4:0]] : moves_row[~slot_q[4:0]];
  assign command_o = slot_q[4:0] == '0;
  assign valid_o = state_q == Write && byte_o != LeftOut;
  assign advances = state_q == Write && (ready_i || !valid_o);
  assign shown_ready_o = advances && slot_q == '1;

  always_ff @(posedge clk_i) begin
    case (state_q)
      Convert: begin
        {digits_q, binary_q} <= {adjusted, binary_q} << 1;
        slot_q <= slot_q + 1'b1;
        if (slot_q == '1) state_q <= Write;
      end
      Write: begin
        if (advances) slot_q <= slot_q + 1'b1;
        if (shown_ready_o) state_q <= Idle;
      end
      default: if (shown_valid_i) begin
        binary_q <= mate ? (NumberBits'(Mate) + 1'b1 - size) >> 1 : size;
        digits_q <= '0;
        slot_q   <= 6'(-NumberBits);
        state_q  <= Convert;
      end
    endcase
    if (rst_i) state_q <= Idle;
  end
endmodule

`default_nettype wire
