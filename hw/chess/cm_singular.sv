// Singular extensions. A deep node with a good move from the table first becomes a trial: a search
// at half its depth, without that move, against a bar just below the move's score. Its parent then
// enters it again with the verdict, so no frame ever holds two searches.
`default_nettype none

module cm_singular
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,

    input wire beats_t    beat_i,
    input wire tunables_t tunables_i,

    // In pick: the child, its entry, and whether it has been a trial.
    input wire node_t     node_i,
    input wire logic      hit_i,
    input wire finding_t  finding_i,
    input wire logic      came_again_i,

    // In probe and decide: the child is to become a trial. In decide: its bar.
    output logic   begins_o,
    output score_t bar_o
);
  // Half of a lesser depth would be quiescence.
  localparam depth_t LeastDepth = 7'sd4;
  // The entry may be this much shallower than the node.
  localparam depth_t DepthSlack = 7'sd3;

  score_t score_q;
  logic [8:0] margin_q;
  logic found_q, deserves_q;

  assign begins_o = found_q && deserves_q;

  always_ff @(posedge clk_i) begin : judge
    score_t least;
    if (beat_i.pick) begin
      least = tunable(tunables_i, TunableSingularDepth);
      found_q <= hit_i;
      deserves_q <= least != 0 && widen(node_i.depth) >= least && node_i.depth >= LeastDepth &&
          !came_again_i && node_i.previous.role != RoleNone && finding_i.at_least &&
          signed'({1'b0, finding_i.depth}) >= node_i.depth - DepthSlack && !finding_i.mate;
      score_q <= finding_i.score;
      margin_q <= 9'((11'(tunable(tunables_i, TunableSingularMargin)) * 11'(node_i.depth[5:0])) >> 2);
    end
    if (beat_i.probe) bar_o <= score_q - 16'(margin_q);
  end
endmodule

`default_nettype wire
