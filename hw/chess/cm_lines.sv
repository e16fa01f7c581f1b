// The principal variations: row p of a RAM holds the best line from ply p. The search has the read
// port first, then the reports, then whoever peeks, so that no reader changes a search.
`default_nettype none

module cm_lines
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic clk_i,

    // In copy, the row becomes first_i and then the child's row up to end_i, a move a cycle.
    input  wire logic  copy_i,
    input  wire ply_t  ply_i,
    input  wire move_t first_i,
    input  wire ply_t  end_i,
    // Copy must last another cycle.
    output logic       copying_o,

    // The root's row, a cycle after it is asked for. Reports never ask during copy.
    input  wire logic report_i,
    input  wire ply_t report_ply_i,
    input  wire logic peek_valid_i,
    output logic      peek_ready_o,
    input  wire ply_t peek_ply_i,
    output move_t     move_o
);
  logic started_q;
  ply_t column, column_q, next_column;

  assign column = started_q ? column_q : ply_i;
  assign next_column = column + 6'd1;
  assign copying_o = next_column != end_i;
  assign peek_ready_o = !copy_i && !report_i;

  cm_ram #(.Width($bits(move_t)), .AddressBits(12)) u_rows (
      .clk_i,
      .write_i(copy_i),
      .write_address_i({ply_i, column}),
      .write_data_i(started_q ? move_o : first_i),
      .read_i(copy_i || report_i || peek_valid_i),
      .read_address_i(copy_i ? {ply_i + 6'd1, next_column} : {6'd0, report_i ? report_ply_i : peek_ply_i}),
      .read_data_o(move_o)
  );

  always_ff @(posedge clk_i) begin
    started_q <= copy_i && copying_o;
    column_q  <= next_column;
  end
endmodule

`default_nettype wire
