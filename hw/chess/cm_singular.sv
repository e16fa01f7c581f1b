// Singular extensions. A deep node with a good move from the table first becomes a trial: a search
// at half its depth, without that move, against a bar just below the move's score. Its parent then
// enters it again with the verdict, so no frame ever holds two searches.
`default_nettype none

module cm_singular
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,

    input wire beat_t     beat_i,
    input wire entry_e    entry_i,
    input wire tunables_t tunables_i,
    input wire node_t     node_i,
    // The current move's, in sort.
    input wire tier_e     tier_i,
    // Read in pick.
    input wire logic      searching_i,
    input wire logic      hit_i,
    input wire finding_t  finding_i,

    // In probe and decide: the node is to become a trial. In decide: its bar.
    output logic     begins_o,
    output score_t   bar_o,
    // In pick: the move is the one that its parent's trial leaves out.
    output logic     excluded_o,
    // From a trial's leave until the node has been entered again.
    output verdict_t verdict_o
);
  // Half of a lesser depth would be quiescence.
  localparam depth_t LeastDepth = 7'sd4;
  // The entry may be this much shallower than the node.
  localparam depth_t DepthSlack = 7'sd3;

  score_t score_q;
  logic [8:0] margin_q;
  logic found_q, deserves_q, came_again_q;

  assign begins_o = found_q && deserves_q;

  always_ff @(posedge clk_i) begin : judge
    score_t least;
    if (beat_i.sort) begin
      excluded_o   <= entry_i == EntryMove && node_i.trial.running && tier_i == TierTable;
      came_again_q <= verdict_o.given;
    end
    if (beat_i.pick) begin
      least = tunable(tunables_i, TunableSingularDepth);
      found_q <= hit_i;
      deserves_q <= searching_i && least != 0 && widen(node_i.depth) >= least && node_i.depth >= LeastDepth &&
          !came_again_q && node_i.previous.role != RoleNone && finding_i.at_least &&
          signed'({1'b0, finding_i.depth}) >= node_i.depth - DepthSlack && !finding_i.mate;
      score_q <= finding_i.score;
      margin_q <= 9'((11'(tunable(tunables_i, TunableSingularMargin)) * 11'(node_i.depth[5:0])) >> 2);
    end
    if (beat_i.probe) bar_o <= score_q - 16'(margin_q);

    if (beat_i.idle || beat_i.sort) verdict_o.given <= 1'b0;
    if (beat_i.finish) begin
      // There is none after a multi-cut: a second move has reached a bar at or above the node's own
      // beta, and the bar is the node's score.
      verdict_o.given <= node_i.trial.running && (node_i.best < node_i.beta || !node_i.trial.may_cut);
      verdict_o.singular <= node_i.best < node_i.beta;
      verdict_o.depth <= {node_i.depth[5:0], node_i.trial.was_even} + 7'sd1;
    end
  end

  // A trial never lies in quiescence, and its verdict is used by the very next entry.
  always_ff @(posedge clk_i) begin
    if (searching_i && beat_i.finish && node_i.trial.running) assert (node_i.depth > 0);
    if (searching_i && beat_i.sort && verdict_o.given) assert (entry_i == EntryAgain);
  end
endmodule

`default_nettype wire
