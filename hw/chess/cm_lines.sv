// The main search's principal variations: row p of a RAM holds the best line from ply p. The search
// has the read port first, then the reports, then whoever peeks, so that no reader changes a search.
`default_nettype none

module cm_lines
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // From the next cycle the row becomes the first move and then the child's row, a move a cycle.
    // No other extension may come while hold_o is high.
    input  wire extension_t extension_i,
    output logic            hold_o,
    // The one under way. It is done in a cycle without hold_o.
    output extension_t      extension_o,

    // The root's row, a cycle after it is asked for. Reports never ask during an extension.
    input  wire logic report_i,
    input  wire ply_t report_ply_i,
    input  wire logic peek_valid_i,
    output logic      peek_ready_o,
    input  wire ply_t peek_ply_i,
    output move_t     move_o
);
  logic started_q, copying;
  ply_t column_q, next_column;

  assign copying = extension_o.valid;
  assign next_column = column_q + 6'd1;
  assign hold_o = copying && next_column != extension_o.line_end;
  assign peek_ready_o = !copying && !report_i;

  // Row p uses only the columns from p to 62, so the later rows lie backwards in the gaps of the earlier.
  function automatic logic [10:0] folded(ply_t row, ply_t column);
    return {row[4:0], column + 6'd1} ^ {11{row[5]}};
  endfunction

  cm_ram #(.Width($bits(move_t)), .AddressBits(11)) u_rows (
      .clk_i,
      .write_i(copying),
      .write_address_i(folded(extension_o.ply, column_q)),
      .write_data_i(started_q ? move_o : extension_o.first),
      .read_i(copying || report_i || peek_valid_i),
      .read_address_i(
          copying ? folded(extension_o.ply + 6'd1, next_column) : folded('0, report_i ? report_ply_i : peek_ply_i)
      ),
      .read_data_o(move_o)
  );

  always_ff @(posedge clk_i) begin
    started_q <= hold_o;
    if (hold_o) column_q <= next_column;
    else {extension_o, column_q} <= {extension_i, extension_i.ply};
    if (rst_i) extension_o.valid <= 1'b0;
    else assert (!(hold_o && extension_i.valid) && !(copying && report_i));
  end
endmodule

`default_nettype wire
