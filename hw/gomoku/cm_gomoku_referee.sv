// Finds the line that a stone wins with, by walking out from it in each direction in turn.
`default_nettype none

module cm_gomoku_referee
  import cm_gomoku_link_pkg::*;
#(
    parameter int Size = 15
) (
    input  wire logic            clk_i,
    // Forgets the line.
    input  wire logic            clear_i,

    // The inputs hold until busy_o falls; line_o is then the line, or all zeros.
    input  wire logic            start_i,
    input  wire cell_t           cell_i,
    input  wire logic            standard_i,
    output logic                 busy_o,
    output line_t                line_o,

    // The stones of the stone's colour, a cycle after peek_row_o.
    output logic [4:0]           peek_row_o,
    input  wire logic [Size-1:0] peek_own_i,

    // The line's cells in any row.
    input  wire logic [4:0]      row_i,
    output logic [Size-1:0]      row_o
);
  cell_t at_q;
  logic [4:0] length_q;
  logic forward_q, peeked_q;

  assign peek_row_o = at_q.row;

  function automatic cell_t step(cell_t from, logic [1:0] direction, logic forward);
    logic [4:0] one;
    one = forward ? 5'd1 : '1;
    return {
      from.row + (direction == DirectionRow ? '0 : one),
      from.column + (direction == DirectionColumn ? '0 : direction == DirectionAntidiagonal ? -one : one)
    };
  endfunction

  // Each walk starts on the stone itself, so that is counted twice: lengths start at -1.
  always_ff @(posedge clk_i) begin
    if (busy_o) begin
      peeked_q <= !peeked_q;
      if (!peeked_q) begin
        // The row is being read.
      end else if (at_q.row < 5'(Size) && 1'(peek_own_i >> at_q.column)) begin
        length_q <= length_q + 1;
        if (!forward_q) line_o.first <= at_q;
        at_q <= step(at_q, line_o.direction, forward_q);
      end else begin
        at_q <= cell_i;
        forward_q <= !forward_q;
        if (!forward_q) begin
          // The other half is still to come.
        end else if (length_q == 5 || length_q > 5 && !standard_i) begin
          line_o.length <= 4'(length_q);
          busy_o <= 1'b0;
        end else if (line_o.direction == DirectionAntidiagonal) begin
          {busy_o, line_o} <= '0;
        end else begin
          line_o.direction <= line_o.direction + 1;
          length_q <= '1;
        end
      end
    end
    if (start_i) begin
      {busy_o, forward_q, peeked_q} <= 3'b100;
      at_q <= cell_i;
      line_o.direction <= DirectionRow;
      length_q <= '1;
    end
    if (clear_i) {busy_o, line_o} <= '0;
  end

  logic [4:0] rows, column;
  always_comb begin
    rows = row_i - line_o.first.row;
    unique case (line_o.direction)
      DirectionDiagonal: column = line_o.first.column + rows;
      DirectionAntidiagonal: column = line_o.first.column - rows;
      default: column = line_o.first.column;
    endcase
    if (line_o.direction == DirectionRow) row_o = rows == 0 ? ~('1 << line_o.length) : '0;
    else row_o = Size'(rows < 5'(line_o.length));
    row_o <<= column;
  end
endmodule

`default_nettype wire
