// Reads the log up to a ply, a move a cycle: what each side has taken, and the last move.
`default_nettype none

module cm_captures
  import cm_console_pkg::*;
  import cm_session_pkg::*;
(
    input  wire logic    clk_i,
    input  wire logic    rst_i,

    input  wire chore_t  chore_i,
    input  wire logic    black_began_i,
    output logic         done_o,

    // As on cm_game_log.
    output logic [9:0]   ply_o,
    input  wire note_t   note_i,

    // A count stops at nine.
    output captures_t    captures_o,
    output note_t        last_o
);
  assign done_o = chore_i.kind == ChoreTally && ply_o == chore_i.ply;

  // The move that has arrived is the one before ply_o.
  task automatic count();
    logic black;
    logic [3:0] so_far;
    black = black_began_i == ply_o[0];
    so_far = '0;
    for (int i = 0; i < 5; i++) if (note_i.remark.captured == 3'(i + 1)) so_far = captures_o[black][i];
    for (int i = 0; i < 10; i++) begin
      if (black == (i >= 5) && note_i.remark.captured == 3'(i % 5 + 1) && so_far != 4'd9)
        captures_o[i/5][i%5] <= so_far + 1'b1;
    end
  endtask

  always_ff @(posedge clk_i) begin
    if (chore_i.kind == ChoreTally) begin
      ply_o  <= ply_o + 1'b1;
      last_o <= note_i;
      if (ply_o == '0) captures_o <= '0;
      else count();
      assert (ply_o <= chore_i.ply);
    end
    if (rst_i || done_o) ply_o <= '0;
  end
endmodule

`default_nettype wire
