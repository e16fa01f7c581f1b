// Gives the chess core a position that was set up or shuffled. A core that refuses one has lost its
// game, so that is first copied, and then put back.
`default_nettype none

module cm_exchange
  import cm_session_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    // High until one of these pulses.
    input  wire logic       run_i,
    output logic            accepted_o,
    output logic            restored_o,

    input  wire logic       shuffles_i,
    input  wire logic [9:0] plies_i,
    // The core refused the last request.
    input  wire logic       refused_i,
    output chore_t          chore_o,
    input  wire logic       chore_done_i
);
  typedef enum logic [2:0] {
    Rewind,
    Keep,
    Shuffle,
    Write,
    Count,
    PutBack,
    Replay
  } state_e;

  state_e state_q;

  assign accepted_o = state_q == Write && chore_done_i && !refused_i;
  assign restored_o = state_q == Replay && chore_done_i;

  always_comb begin
    chore_o = '0;
    if (run_i) begin
      case (state_q)
        Rewind: chore_o.kind = ChoreWalk;
        Keep: chore_o.kind = ChoreKeep;
        Shuffle: chore_o.kind = ChoreShuffle;
        Write: chore_o.kind = ChoreWrite;
        Count: chore_o.kind = ChoreCount;
        PutBack: chore_o.kind = ChorePutBack;
        default: chore_o = {ChoreWalk, plies_i};
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || accepted_o || restored_o) state_q <= Rewind;
    else if (run_i && chore_done_i)
      state_q <= state_q == Keep && !shuffles_i ? Write : state_e'(state_q + 1'b1);

    if (!rst_i && !run_i) assert (state_q == Rewind);
  end
endmodule

`default_nettype wire
