// The chess core, with probes on its sequencer for the cycle profile and the lockstep tests.
// The probes only watch.
`default_nettype none

module cm_chess_probed
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_memory_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    input  wire logic     request_valid_i,
    output logic          request_ready_o,
    input  wire request_t request_i,
    output logic          response_valid_o,
    input  wire logic     response_ready_i,
    output response_t     response_o,

    output progress_t       progress_o,
    input  wire logic       peek_valid_i,
    output logic            peek_ready_o,
    input  wire logic [5:0] peek_ply_i,
    output move_t           peek_move_o,

    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i,

    output beat_t       beat_o,
    // While watch_i is high, the rest describe each node in the cycle after it is counted.
    input  wire logic   watch_i,
    output logic        visited_o,
    output pieces_t     pieces_o,
    output state_t      state_o,
    output key_t        key_o,
    output ply_t        ply_o,
    output logic [7:0]  depth_o,
    output score_t      alpha_o,
    output score_t      beta_o
);
  cm_chess_core_full u_core (.*);

  assign beat_o = u_core.beat;

  always_ff @(posedge clk_i) begin
    if (watch_i) begin
      visited_o <= u_core.u_search.u_clock.node_i;
      {pieces_o, state_o, key_o, ply_o} <= {u_core.pieces, u_core.state, u_core.node.key, u_core.ply};
      {depth_o, alpha_o, beta_o} <= {8'(u_core.node.depth), u_core.node.alpha, u_core.node.beta};
    end
  end
endmodule

`default_nettype wire
