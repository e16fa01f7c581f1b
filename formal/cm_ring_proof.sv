// Assumes that cm_ring is only told things while idle, and that the number of searches holds from a
// launch on. Holds and tasks are free. Every search must then have joined when the first comes round.
`default_nettype none

module cm_ring_proof
  import cm_ring_pkg::*;
(
    input wire logic       clk_i, rst_i, idle_o, running_o, launch_i, starts, commit_i, recall_i,
    input wire search_t    last_search_i,
    input wire beats_t     occupied_q, turn_o
);
  cm_reset_first u_reset (.*);

  // The beats since a launch, until the main search's first leave.
  logic [2:0] age_q;
  search_t last_q;
  logic [7:0] joined;
  logic joining;

  assign joining = age_q != '1;

  always_ff @(posedge clk_i) begin
    if (joining && running_o) age_q <= age_q + 3'd1;
    if (launch_i) {age_q, last_q} <= {3'd0, last_search_i};
    if (rst_i) age_q <= '1;
  end

  always_comb begin
    joined = '0;
    for (int search = 0; search < MaxSearches; search++) begin
      if (search <= last_q && 2 * search <= int'(age_q) + 1) joined[age_q-3'(2*search+1)] = 1'b1;
    end

    if (!rst_i) begin
      if (starts || commit_i || recall_i) assume (idle_o);
      if (joining) assume (last_search_i == last_q);

      if (joining) every_search_joins: assert (occupied_q == joined);

      // For the induction.
      assert (turn_o == (running_o ? occupied_q : '0));
      if (!idle_o) assert (cm_ring.leave_o.fresh == joining);
      if (joining) assert (cm_ring.leave_o.todo == TaskStay && int'(cm_ring.leave_o.search) == $countones(joined) - 1);
    end
  end
endmodule

bind cm_ring cm_ring_proof u_proof (.*);

`default_nettype wire
