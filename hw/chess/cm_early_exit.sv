// The reasons to leave a node without evaluating it: chance, draws, mate distance and the table.
`default_nettype none

module cm_early_exit
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,

    // Read in pick.
    input wire beats_t     beat_i,
    input wire ply_t       ply_i,
    input wire node_t      node_i,
    input wire logic [6:0] halfmove_clock_i,
    input wire logic       insufficient_i,
    input wire logic       hit_i,
    input wire finding_t   finding_i,
    input wire logic       plays_by_chance_i,
    input wire score_t     chance_i,

    // In decide.
    input wire logic repeated_i,
    output logic   exits_o,
    output score_t score_o
);
  // Near the fifty-move limit the table's scores no longer hold.
  localparam logic [6:0] TableClockLimit = 7'd90;

  logic exits_q;
  score_t score_q;

  assign exits_o = repeated_i || exits_q;
  assign score_o = repeated_i && !plays_by_chance_i ? '0 : score_q;

  always_ff @(posedge clk_i) begin : judge
    score_t mate_here;
    if (beat_i.pick) begin
      mate_here = Mate - 16'(ply_i);
      exits_q <= 1'b1;
      if (plays_by_chance_i) begin
        score_q <= chance_i;
      // Draws. A mate on the fiftieth move still counts.
      end else if (insufficient_i || halfmove_clock_i >= 7'd100 && !node_i.in_check) begin
        score_q <= '0;
      // Mate distance.
      end else if (node_i.alpha >= mate_here) begin
        score_q <= mate_here;
      end else if (node_i.beta <= signed'(16'(ply_i)) - Mate) begin
        score_q <= 16'(ply_i) - Mate;
      // Transposition table.
      end else begin
        score_q <= finding_i.score;
        exits_q <= hit_i && !node_i.principal && signed'({1'b0, finding_i.depth}) >= node_i.depth &&
            halfmove_clock_i < TableClockLimit &&
            (finding_i.score >= node_i.beta ? finding_i.at_least : finding_i.at_most);
      end
    end
  end
endmodule

`default_nettype wire
