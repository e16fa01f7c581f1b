// How deeply a child is searched: extensions, late-move reductions, and the null move's.
// The work is spread over make and attack, and the result holds in sort.
`default_nettype none

module cm_child_depth
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
  import cm_chess_tables_pkg::*;
(
    input wire logic clk_i,

    input wire beats_t    beat_i,
    input wire tunables_t tunables_i,
    // The parent, in make and attack. Its move and that move's history are read in attack.
    input wire lap_t      make_i,
    input wire frame_t    early_i,
    input wire history_t  history_i,
    // In sort.
    input wire lap_t      sort_i,
    input wire frame_t    frame_i,
    input wire logic      checks_i,

    output depth_t depth_o,
    output logic   reduced_o
);
  // In sixteenths of a ply.
  typedef logic signed [9:0] reduction_t;

  logic [8:0] growth_q;
  reduction_t plain_q, history_q;
  logic [1:0] lead_q;
  depth_t pass_depth_q;
  logic reducible_q;

  function automatic reduction_t when(logic condition, score_t amount);
    return condition ? amount[9:0] : '0;
  endfunction

  always_ff @(posedge clk_i) begin : prepare
    logic [5:0] moves;
    score_t lead;
    reduction_t sixteenths;
    depth_t cut, left;
    if (beat_i.make) begin
      moves = early_i.node.moves > 9'd63 ? 6'd63 : early_i.node.moves[5:0];
      growth_q <= 9'((13'(LogTable[early_i.node.depth[5:0]]) * 13'(LogTable[moves])) >> 4);
      lead = early_i.node.evaluation - early_i.node.beta;
      lead_q <= lead[14:9] != '0 ? 2'd3 : lead[8:7];
    end
    if (beat_i.attack) begin
      // Late-move reductions.
      sixteenths = when(1'b1, tunable(tunables_i, TunableReductionBase)) +
          10'((16'(growth_q) * tunable(tunables_i, TunableReductionScale)) >> 6) -
          when(early_i.node.principal, tunable(tunables_i, TunableReductionPrincipal)) +
          when(!early_i.node.improving, tunable(tunables_i, TunableReductionWorsening)) +
          when(early_i.node.cut_node, tunable(tunables_i, TunableReductionCutNode));
      plain_q <= sixteenths;
      history_q <= 10'((16'(signed'(history_i[11:7])) * tunable(tunables_i, TunableReductionHistory)) >>> 4);
      reducible_q <= make_i.todo == TaskMove && early_i.node.depth >= 7'sd3 && early_i.node.moves >= 9'd2 &&
          early_i.pick.tier >= TierHinted;
      // Null move.
      cut = 7'((tunable(tunables_i, TunableNullMoveReduction) + widen(early_i.node.depth)) >> 2);
      left = early_i.node.depth - (cut == '0 ? 7'sd1 : cut) - 7'(lead_q);
      pass_depth_q <= left < 0 ? '0 : left;
    end
  end

  typedef struct packed {
    logic   reduced;
    depth_t depth;
  } plan_t;

  function automatic plan_t plan(logic checks);
    depth_t full, shallow;
    reduction_t reduction;
    logic extended;
    // Check extension, unless the checking piece is simply lost; and singular extension.
    extended = checks && frame_i.node.depth > 0 && frame_i.pick.tier != TierLosing &&
        tunable(tunables_i, TunableSkipCheckExtension) == 0 || frame_i.node.singular && frame_i.pick.tier == TierTable;
    full = extended ? frame_i.node.depth : frame_i.node.depth - 7'sd1;
    reduction = plain_q - history_q -
        when(frame_i.pick.tier < TierQuietBest || checks, tunable(tunables_i, TunableReductionTactical));
    shallow = full - 7'(reduction >>> 4);
    if (frame_i.node.attempt.passed) return {1'b0, pass_depth_q};
    else if (sort_i.todo != TaskMove && frame_i.node.attempt.reduced) return {1'b1, frame_i.node.attempt.depth};
    else if (reducible_q && reduction >= 10'sd16) return {1'b1, shallow < 7'sd1 ? 7'sd1 : shallow};
    else return {1'b0, full};
  endfunction

  // The check is known late, so both plans are ready for it. Synthesis must not fold them into one.
  (* keep *) plan_t if_check, if_none;
  always_comb if_check = plan(1'b1);
  always_comb if_none = plan(1'b0);
  assign {reduced_o, depth_o} = checks_i ? if_check : if_none;
endmodule

`default_nettype wire
