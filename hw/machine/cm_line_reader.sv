// Copies the start of the chess core's latest line through its peek port, which the search always
// wins. A copy that a newer line overtakes is made again, so moves and score belong together.
`default_nettype none

module cm_line_reader
  import cm_chess_link_pkg::*;
  import cm_lcd_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    /* verilator lint_off UNUSEDSIGNAL */
    input  wire progress_t  progress_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic            peek_valid_o,
    input  wire logic       peek_ready_i,
    output logic      [5:0] peek_ply_o,
    input  wire move_t      peek_move_i,

    // A copy that is not yet taken gives way to a newer one.
    output logic            valid_o,
    input  wire logic       ready_i,
    output shown_t          shown_o
);
  typedef enum logic [1:0] {Ask, Take, Offer, Done} state_e;

  state_e state_q;
  logic [3:0] revision_q;
  logic [1:0] ply_q;
  logic overtaken;

  assign overtaken = progress_i.revision != revision_q;
  assign peek_valid_o = state_q == Ask;
  assign peek_ply_o = 6'(ply_q);
  assign valid_o = state_q == Offer && !overtaken;

  always_ff @(posedge clk_i) begin
    case (state_q)
      Ask: if (peek_ready_i) state_q <= Take;
      Take: begin
        shown_o <= '{
            moves: {peek_ply_o < progress_i.line_plies ? peek_move_i : '0, shown_o.moves[ShownPlies-1:1]},
            depth: progress_i.depth,
            score: progress_i.score
        };
        ply_q <= ply_q + 1'b1;
        state_q <= ply_q == 2'(ShownPlies - 1) ? Offer : Ask;
      end
      Offer: if (ready_i) state_q <= Done;
      default: ;
    endcase
    if (overtaken || rst_i) begin
      revision_q <= progress_i.revision;
      ply_q <= '0;
      state_q <= Ask;
    end
  end
endmodule

`default_nettype wire
