// Keeps the searches from doing the same work at once. Each shows the others the upper part of its
// line, and a node puts off one move whose child another search is in. It comes back to that move last,
// when the table is likely to have its score.
`default_nettype none

module cm_deferral
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,
    input wire logic start_i,

    // The lap, its node and its child's key, in sort and pick.
    input wire beats_t turn_i,
    input wire lap_t   lap_i,
    input wire frame_t frame_i,
    input wire key_t   key_i,

    // In pick: the move may be put off.
    output logic defers_o
);
  localparam depth_t LeastDepth = 7'sd3;
  localparam int Plies = 16;

  logic shows;
  logic [Searches-1:0] busy;
  assign shows = lap_i.enters && lap_i.todo != TaskStay && frame_i.node.depth >= LeastDepth && lap_i.target < 6'(Plies);

  for (genvar search = 0; search < Searches; search++) begin : g_searches
    logic [11:0] keys[Plies];
    // The last ply that is shown.
    logic [3:0] top_q;

    always_ff @(posedge clk_i) begin
      if (turn_i.sort && lap_i.search == 2'(search)) begin
        if (shows) keys[lap_i.target[3:0]] <= key_i[11:0];
        if (shows) top_q <= lap_i.target[3:0];
        else if (lap_i.ply < 6'(top_q)) top_q <= lap_i.ply[3:0];
      end
      if (start_i) top_q <= '0;
      if (turn_i.sort) begin
        busy[search] <= Searches > 1 && shows && lap_i.search != 2'(search) && lap_i.target[3:0] <= top_q &&
            keys[lap_i.target[3:0]] == key_i[11:0];
      end
    end
  end

  // The first move is never put off. Nor is any while the node may still be mated, and so cannot prune.
  assign defers_o = busy != '0 && frame_i.deferral == DeferralNone && frame_i.node.moves != '0 &&
      frame_i.node.best > -cm_chess_link_pkg::MateBound;
endmodule

`default_nettype wire
