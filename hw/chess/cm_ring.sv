// Takes the searches round the ring, and keeps each one's task and plies.
//
// A lap enters a child of the current node. If that returns at once, the node weighs its score in
// leave. If the node has then ended, its own parent weighs that in finish. A longer chain of endings
// takes a lap for each. Outside a search one lap goes round, for each order of the walker.
`default_nettype none

module cm_ring
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // The whole ring stands still in the next cycle, which changes no result.
    input  wire logic hold_i,
    output logic      running_o,
    // The beats that a lap is in, and of those, the ones in which it enters a position.
    output beats_t    turn_o,
    output beats_t    beat_o,
    // The next cycle's sort needs an answer of the memory.
    output logic      fetches_next_o,
    output logic      idle_o,

    // These are for an idle ring. A launch starts the searches up to last_search_i.
    input  wire logic    launch_i,
    input  wire search_t last_search_i,
    output logic         searching_o,
    input  wire task_e   order_i,
    // The one move on the stack joins the game; the game's last returns to the stack; a game begins.
    input  wire logic    commit_i,
    input  wire logic    recall_i,
    input  wire logic    settle_i,
    // The plies of the game, below the root.
    output height_t      base_o,

    // The laps in make and attack, in sort and pick, in probe and decide, and in leave and finish.
    output lap_t make_o,
    output lap_t sort_o,
    output lap_t probe_o,
    output lap_t leave_o,

    // In leave: the child becomes the current node, and that node's task. If the node has ended, its
    // parent's task comes too late for the evaluator, and so is guessed: it either rests or makes its
    // next move. A wrong guess costs a lap.
    input  wire logic  descends_i,
    input  wire task_e leave_task_i,
    input  wire logic  parent_rests_i,
    // In finish: the node has ended; it is not the root; and then its parent's task.
    output logic       finishes_o,
    output logic       pops_o,
    input  wire task_e parent_task_i,
    // In finish: the next lap, and the position that it starts from. Only the lap's task, and whether
    // it enters, are known late.
    output lap_t       next_o,
    output place_t     source_o
);
  // Where the laps are, also while they stand still.
  beats_t occupied_q;

  assign idle_o = occupied_q == '0;
  assign fetches_next_o = running_o ? occupied_q.attack && make_o.todo == TaskFetch :
      occupied_q.sort && sort_o.todo == TaskFetch;

  // One search after another joins the ring, behind the one that has just begun.
  logic admits, starts;
  assign admits = turn_o.finish && leave_o.fresh && leave_o.search != last_search_i;
  assign starts = launch_i || order_i != TaskNone;

  // A lap with nothing else to feed the evaluator restores a ply before it is needed.
  function automatic logic restores(ply_t ply, logic rests);
    return leave_o.floor > ply ||
        rests && leave_o.floor != '0 && ply - leave_o.floor + 6'd1 < kept_plies(leave_o.search);
  endfunction

  logic rests_q, restores_q;

  always_ff @(posedge clk_i) begin : foresee
    logic finishes, pops, rests;
    if (turn_o.leave) begin
      finishes = !leave_o.fresh && leave_task_i == TaskFinish;
      pops = finishes && leave_o.ply != '0;
      rests = searching_o && (pops ? parent_rests_i : leave_task_i == TaskWait && !leave_o.fresh);
      {finishes_o, pops_o, rests_q} <= {finishes, pops, rests};
      restores_q <= pops ? restores(leave_o.ply - 6'd1, searching_o && parent_rests_i) : restores(leave_o.ply, rests);
    end
    if (starts) {finishes_o, pops_o, rests_q, restores_q} <= '0;
  end

  always_comb begin
    next_o = leave_o;
    if (pops_o) next_o.ply = leave_o.ply - 6'd1;
    if (finishes_o) next_o.todo = pops_o ? parent_task_i : TaskStay;
    next_o.restores = restores_q;
    next_o.enters = !restores_q && !rests_q &&
        (pops_o ? parent_task_i == TaskMove : finishes_o || !(leave_o.todo inside {TaskNone, TaskWait, TaskFinish}));

    source_o.search = leave_o.fresh ? Main : leave_o.search;
    source_o.ply = restores_q ? leave_o.floor : next_o.ply;
    if (restores_q) next_o.target = leave_o.floor - 6'd1;
    else next_o.target = leave_o.ply + 6'(!finishes_o && leave_o.todo != TaskStay);
  end

  always_ff @(posedge clk_i) begin : beats
    beats_t occupied, entering;
    occupied = occupied_q;
    entering = {{2{leave_o.enters}}, {2{probe_o.enters}}, {2{sort_o.enters}}, {2{make_o.enters}}};
    if (running_o) begin
      occupied = {occupied_q[6:0], occupied_q.finish && leave_o.todo != TaskNone};
      entering = {entering[6:0], next_o.enters};
    end
    occupied.leave |= admits;
    occupied.finish |= starts;

    occupied_q <= occupied;
    running_o <= !hold_i;
    turn_o <= hold_i ? '0 : occupied;
    beat_o <= hold_i ? '0 : occupied & entering;
    if (launch_i || idle_o) searching_o <= launch_i;
    if (rst_i) {occupied_q, turn_o, beat_o, searching_o} <= '0;
  end

  always_ff @(posedge clk_i) begin : laps
    if (turn_o.finish) make_o <= next_o;
    if (turn_o.attack) begin
      sort_o <= make_o;
      if (make_o.restores) sort_o.floor <= make_o.target;
      if (make_o.enters && make_o.target - make_o.floor == kept_plies(make_o.search)) begin
        sort_o.floor <= make_o.floor + 6'd1;
      end
    end
    if (turn_o.pick) probe_o <= sort_o;
    if (turn_o.decide) begin
      leave_o <= probe_o;
      leave_o.fresh <= 1'b0;
    end

    if (turn_o.leave && !leave_o.fresh) begin
      leave_o.todo <= leave_task_i;
      if (descends_i) leave_o.ply <= leave_o.target;
      // The walker unmakes every move, since its answers come from the board's registers.
      if (descends_i && !searching_o) leave_o.floor <= leave_o.target;
    end

    if (admits) leave_o.search <= leave_o.search + 2'd1;
    if (starts) begin
      leave_o.todo <= launch_i ? TaskStay : order_i;
      {leave_o.search, leave_o.fresh, leave_o.floor} <= {Main, launch_i, leave_o.ply};
    end
    if (commit_i || recall_i || settle_i) leave_o.ply <= 6'(recall_i);
    if (commit_i || recall_i) base_o <= commit_i ? base_o + 11'd1 : base_o - 11'd1;
    if (settle_i) base_o <= '0;
  end

  // Only the assertions read it.
  logic has_work_q;

  always_ff @(posedge clk_i) begin
    has_work_q <= !rst_i && (starts || !idle_o && !(turn_o.finish && leave_o.todo == TaskNone));
    if (!rst_i) begin
      // No two laps are in neighbouring beats, so a unit may serve an even beat and an odd one.
      laps_keep_apart: assert ((occupied_q & 8'h55) == '0 || (occupied_q & 8'haa) == '0);
      // An empty ring passes that too. It may empty only when its last lap has nothing left to do.
      if (has_work_q) never_dies: assert (!idle_o);
      if (starts || commit_i || recall_i) assert (idle_o);
      if (admits) admits_into_a_gap: assert (!occupied_q.decide);
      if (beat_o.make) plies_fit: assert (make_o.floor <= make_o.ply && (make_o.ply != '1 || make_o.todo == TaskStay));
    end
  end

`ifdef FORMAL
  logic [2:0] laps_q;

  always_ff @(posedge clk_i) begin
    laps_q <= rst_i ? '0 : laps_q + 3'(starts) + 3'(admits) - 3'(turn_o.finish && leave_o.todo == TaskNone);
    if (!rst_i) begin
      loses_no_lap: assert ($countones(occupied_q) == int'(laps_q));
      if ($past(!rst_i)) begin
        stands_only_when_held: assert (running_o == $past(!hold_i) && turn_o == (running_o ? occupied_q : '0));
        laps_advance: assert (($past(running_o ? occupied_q << 1 : occupied_q) & ~occupied_q) == '0);
        if ($past(idle_o && !launch_i)) search_ends_with_its_laps: assert (!searching_o);
      end
    end
  end
`endif
endmodule

`default_nettype wire
