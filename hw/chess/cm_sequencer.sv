// The order of the beats. A node takes make, attack, sort, pick, probe, decide and leave; its parent
// then takes aim for another move, or finish. Outside a search it walks one move for each order.
// A node waits for the table's memory in probe, and picks again if that has its entry.
`default_nettype none

module cm_sequencer
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // Read while idle.
    input wire order_e order_i,
    // Holds from an order until the sequencer is idle again.
    input wire logic   searching_i,
    input wire logic   at_root_i,

    // pick
    input wire logic    rejects_i,
    // probe
    input wire logic    scanning_i,
    input wire logic    stop_i,
    input wire logic    exits_early_i,
    input wire logic    fetching_i,
    input wire logic    fetched_i,
    // decide
    input wire logic    returns_i,
    input wire logic    passes_i,
    // decide, aim and retry
    input wire logic    no_move_i,
    input wire logic    stall_i,
    // leave
    input wire logic    rejected_i,
    input wire return_t return_i,
    // copy
    input wire logic    copying_i,
    input wire logic    cut_off_i,
    // finish
    input wire logic    store_waits_i,

    output beat_t  beat_o,
    output entry_e entry_o,
    // In pick: it is the node's second.
    output logic   picks_again_o,
    // The search is being abandoned; holds until the next order.
    output logic   stopping_o,
    // The last OrderNext found no move.
    output logic   exhausted_o
);
  beat_t beat_d;
  entry_e entry_d;
  logic counted;
  assign counted = searching_i && entry_o != EntryStay;

  always_comb begin
    beat_d = '0;
    beat_d.attack = beat_o.make;
    beat_d.sort = beat_o.attack;
    beat_d.pick = beat_o.sort;
    entry_d = entry_o;

    if (beat_o.idle) begin
      unique case (order_i)
        OrderStay: {beat_d.attack, entry_d} = {1'b1, EntryStay};
        OrderNext: beat_d.aim = 1'b1;
        OrderBack: beat_d.leave = 1'b1;
        OrderNone: beat_d.idle = 1'b1;
      endcase
    end
    if (beat_o.pick) begin
      if (rejects_i) beat_d.leave = 1'b1;
      else beat_d.probe = 1'b1;
    end
    if (beat_o.probe) begin
      if (scanning_i) beat_d.probe = 1'b1;
      else if (!searching_i) beat_d.idle = 1'b1;
      else if (counted && (stop_i || exits_early_i)) beat_d.leave = 1'b1;
      else if (fetching_i) beat_d.probe = 1'b1;
      else if (fetched_i) beat_d.pick = 1'b1;
      else beat_d.decide = 1'b1;
    end
    if (beat_o.decide) begin
      entry_d = passes_i ? EntryPass : EntryMove;
      if (!returns_i && (passes_i || !no_move_i)) beat_d.make = 1'b1;
      else if (at_root_i) beat_d.idle = 1'b1;
      else beat_d.leave = 1'b1;
    end
    if (beat_o.leave) begin
      entry_d = EntryMove;
      if (!searching_i && rejected_i) beat_d.aim = 1'b1;
      else if (!searching_i) beat_d.idle = 1'b1;
      else if (return_i.retries) beat_d.retry = 1'b1;
      else if (return_i.extends_line) beat_d.copy = 1'b1;
      else if (return_i.cuts_off || return_i.ends_moves || stopping_o) beat_d.finish = 1'b1;
      else beat_d.aim = 1'b1;
    end
    if (beat_o.aim) begin
      // The walker's orders come here without a leave.
      entry_d = EntryMove;
      if (stall_i) beat_d.aim = 1'b1;
      else if (!no_move_i) beat_d.make = 1'b1;
      else if (searching_i) beat_d.finish = 1'b1;
      else beat_d.idle = 1'b1;
    end
    if (beat_o.retry) begin
      entry_d = EntryAgain;
      if (stall_i) beat_d.retry = 1'b1;
      else beat_d.make = 1'b1;
    end
    if (beat_o.copy) begin
      if (copying_i) beat_d.copy = 1'b1;
      else if (cut_off_i) beat_d.finish = 1'b1;
      else beat_d.aim = 1'b1;
    end
    if (beat_o.finish) begin
      if (store_waits_i) beat_d.finish = 1'b1;
      else if (at_root_i) beat_d.idle = 1'b1;
      else beat_d.leave = 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    beat_o  <= beat_d;
    entry_o <= entry_d;
    picks_again_o <= beat_o.probe;
    if (beat_o.probe && !scanning_i) stopping_o <= counted && stop_i;
    if (!beat_o.idle) exhausted_o <= beat_o.aim;
    if (rst_i) beat_o <= '{idle: 1'b1, default: 1'b0};
    else assert ($onehot(beat_o));
  end
endmodule

`default_nettype wire
