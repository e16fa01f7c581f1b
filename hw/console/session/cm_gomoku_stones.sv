// The Gomoku stones on view, read from the core a row at a time.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_gomoku_stones
  import cm_gomoku_link_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_session_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    input  wire chore_e     chore_i,
    output logic            done_o,
    output ask_t            ask_o,
    input  wire answer_t    answer_i,

    // While painting, a cell's stone follows its row and column by one cycle: winning, white, black.
    input  wire logic       painting_i,
    input  wire logic [7:0] place_i,
    output logic [2:0]      stone_o
);
  localparam logic [3:0] LastRow = 4'd14;

  row_reply_t row;
  /* verilator lint_on UNUSEDSIGNAL */
  (* no_rw_check *) logic [47:0] rows[16];
  logic [3:0] row_q;
  logic arrives;

  assign row = answer_i.data;
  assign arrives = chore_i == ChoreRead && answer_i.answered;
  assign done_o = arrives && row_q == LastRow;
  assign ask_o = chore_i == ChoreRead ? ask(IdLook, OpReadRow, 16'(row_q)) : '0;

  function automatic logic [2:0] in_column(input logic [2:0][15:0] masks, input logic [3:0] column);
    return {masks[2][column], masks[1][column], masks[0][column]};
  endfunction

  always_ff @(posedge clk_i) begin
    if (painting_i) stone_o <= in_column(rows[place_i[7:4]], place_i[3:0]);
    if (arrives) rows[row_q] <= {row.winning[15:0], row.white[15:0], row.black[15:0]};
    row_q <= rst_i || done_o ? '0 : row_q + 4'(arrives);
  end
endmodule

`default_nettype wire
