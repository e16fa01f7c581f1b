// Walks through legal moves for the step commands, by giving the ring orders.
`default_nettype none

module cm_walker
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_walk_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // The argument holds while busy_o, which rises after a walk is named.
    input  wire walk_e       walk_i,
    input  wire logic [15:0] argument_i,
    // Makes WalkNext start over at the root.
    input  wire logic        restart_i,
    input  wire logic        stop_i,
    output logic             busy_o,
    output logic             counting_o,
    // WalkFind and WalkNext made a move; WalkPerft was not stopped.
    output logic             succeeded_o,
    // Legal moves, or lines for WalkPerft.
    output logic [47:0]      count_o,
    output plane_t           targets_o,

    // An order to move goes through the moves until one is kept, or none is left.
    output task_e          order_o,
    input wire logic       idle_i,
    // The current node's.
    input wire ply_t       ply_i,
    input wire logic [8:0] moves_i,
    input wire logic       has_move_i,
    // A legal move is seen. It has stood for some cycles by then.
    input wire logic       sees_i,
    input wire played_t    played_i,
    output logic           keeps_o,
    // That of the position last made.
    input wire state_t     state_i,
    output logic           drop_en_passant_o
);
  // Each state but Idle acts once the ring has carried out the last order.
  typedef enum logic [2:0] {Idle, Begin, Advance, Look, Tidy, Drop, Refresh, End} state_e;

  state_e state_q;
  walk_e walk_q;
  logic can_pass_by_q, kept_q;

  // How many moves WalkNext has made from each ply.
  logic [8:0] made[64];
  logic [8:0] made_here, wanted_q;
  logic set_made;
  logic [8:0] new_made;
  assign made_here = made[ply_i];

  move_t move_q;
  always_ff @(posedge clk_i) begin
    if (busy_o) begin
      move_q <= to_move(played_i, !state_i.black);
      keeps_o <= walk_q == WalkFind && 16'(move_q) == argument_i || walk_q == WalkNext && wanted_q == '0 ||
          walk_q == WalkPerft && ply_i + 6'd1 != argument_i[5:0];
    end
  end

  logic acts;
  assign acts = idle_i && order_o == TaskNone && !drop_en_passant_o;
  assign busy_o = state_q != Idle;
  assign counting_o = busy_o && walk_q == WalkPerft;

  always_comb begin
    {set_made, new_made} = {restart_i, 9'd0};
    if (acts && state_q == Begin && walk_q == WalkNext) {set_made, new_made} = {1'b1, made_here + 9'd1};
    // A position just entered has made none; nor has one whose moves ran out.
    if (acts && state_q == Look && (kept_q || walk_q == WalkNext)) set_made = 1'b1;
  end
  always_ff @(posedge clk_i) if (set_made) made[ply_i] <= new_made;

  always_ff @(posedge clk_i) begin : walk
    logic resumes;
    order_o <= TaskNone;
    drop_en_passant_o <= 1'b0;
    if (sees_i) begin
      kept_q <= keeps_o;
      if (!keeps_o) {count_o, wanted_q} <= {count_o + 48'd1, wanted_q - 9'd1};
      if (move_q.from == argument_i[5:0]) targets_o <= targets_o | only(move_q.to);
      if (played_i.en_passant) can_pass_by_q <= 1'b1;
    end
    if (state_q == Idle) begin
      if (walk_i != WalkNone) {walk_q, state_q, succeeded_o} <= {walk_i, Begin, 1'b1};
    end else if (acts) begin
      unique case (state_q)
        Begin: begin
          if (walk_q != WalkStay) {count_o, targets_o, can_pass_by_q} <= '0;
          // The frame still holds the cursor as the last WalkNext left it, unless a walk has started it over.
          resumes = walk_q == WalkNext && made_here != '0 && moves_i <= made_here;
          wanted_q <= resumes ? made_here - moves_i : made_here;
          order_o <= walk_q == WalkBack ? TaskFinish : resumes ? TaskNone : TaskStay;
          state_q <= walk_q == WalkBack || walk_q == WalkStay ? End : Advance;
          if (walk_q == WalkPerft && argument_i[5:0] == '0) {count_o, state_q} <= {48'd1, End};
        end
        Advance: begin
          if (walk_q == WalkPerft && stop_i) succeeded_o <= 1'b0;
          else if (has_move_i && succeeded_o) order_o <= TaskMove;
          {kept_q, state_q} <= {1'b0, Look};
        end
        Look:
        if (kept_q) begin
          state_q <= walk_q == WalkPerft ? Advance : Tidy;
        end else if (walk_q == WalkPerft && ply_i != '0) begin
          {order_o, state_q} <= {TaskFinish, Advance};
        end else begin
          // The board's registers hold the last child.
          {order_o, state_q} <= {TaskStay, walk_q == WalkTidy && !can_pass_by_q ? Drop : End};
          if (walk_q == WalkFind || walk_q == WalkNext) succeeded_o <= 1'b0;
        end
        // An en passant square whose capture is illegal must not count for repetition.
        Tidy: {walk_q, state_q} <= {WalkTidy, state_i.en_passant ? Begin : End};
        Drop: {drop_en_passant_o, state_q} <= {1'b1, Refresh};
        Refresh: {order_o, state_q} <= {TaskStay, End};
        default: state_q <= Idle;
      endcase
    end
    if (rst_i) {state_q, order_o} <= {Idle, TaskNone};
  end

`ifdef FORMAL
  // At most so many steps remain of a walk. Perft's depend on the tree, so it is only held to moving on.
  logic [3:0] steps;
  assign steps = busy_o ? {walk_q != WalkTidy, 3'd0 - 3'(state_q)} : '0;

  always_ff @(posedge clk_i) begin
    if (!rst_i && $past(!rst_i)) begin
      if ($past(busy_o && !counting_o)) makes_progress: assert ($past(acts) ? steps < $past(steps) : $stable(steps));
      if ($past(counting_o && acts)) perft_moves_on: assert (!$stable(state_q));
      if ($past(!acts) && idle_i) waits_only_for_the_ring: assert (acts);
      if (order_o != TaskNone) orders_an_idle_ring: assert ($past(idle_i && order_o == TaskNone));
    end
    // For the induction: a tidying walk keeps no move.
    if (!rst_i && walk_q == WalkTidy) begin
      assert (state_q != Tidy && !(state_q inside {Advance, Look} && keeps_o) && !(state_q == Look && kept_q));
    end
  end
`endif
endmodule

`default_nettype wire
