// Makes an SDRAM fit for use: finds the phase at which it passes a test, and wipes it. The test
// writes and reads back words whose addresses differ in one bit, so it finds a broken line of
// either kind. It takes about 4.5 M cycles, nearly all of them for the wipe.
`default_nettype none

module cm_sdram_check
  import cm_memory_pkg::*;
  import cm_sdram_pkg::*;
(
    input wire logic clk_i,
    // It starts again when this falls, and leaves the controller running meanwhile.
    input wire logic rst_i,

    // To cm_sdram_controller, until done_o.
    output to_memory_t      request_o,
    output logic            wipe_o,
    input wire logic        ready_i,
    input wire logic        read_valid_i,
    input wire logic [63:0] read_data_i,
    output sdram_phase_t    phase_o,

    output logic done_o,
    // With done_o: no phase passed.
    output logic failed_o
);
  typedef enum logic [2:0] {
    Begin, Write, Read, Await, Judge, Wipe, Done
  } state_e;

  localparam memory_address_t FirstAddress = 22'd1;

  state_e state_q;
  // One bit walks through it, and then out of it.
  memory_address_t address_q;
  logic [15:0] noise_q;
  logic [3:0] round_q;
  logic [14:0] row_q;
  logic wrong_q;

  // Every data line changes within a burst, and no burst is another one shifted.
  logic [63:0] pattern;
  logic [15:0] seed, next_noise;
  assign pattern = {~noise_q[7:0], ~noise_q[15:8], noise_q[7:0], noise_q[15:8], ~noise_q, noise_q};
  assign seed = {round_q, 8'h9d, ~round_q};
  assign next_noise = noise_q >> 1 ^ (noise_q[0] ? 16'hb400 : 16'h0);

  assign wipe_o = state_q == Wipe;
  assign done_o = state_q == Done;
  assign request_o = '{
          valid: state_q inside {Write, Read, Wipe},
          write: state_q != Read,
          address: wipe_o ? {row_q[14:2], 7'd0, row_q[1:0]} : round_q[0] ? ~address_q : address_q,
          data: wipe_o ? '0 : pattern
      };

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      Begin: {address_q, noise_q, wrong_q, state_q} <= {FirstAddress, seed, 1'b0, Write};
      Write:
      if (ready_i) begin
        {address_q, noise_q} <= {address_q << 1, next_noise};
        if (address_q == '0) {address_q, noise_q, state_q} <= {FirstAddress, seed, Read};
      end
      Read: if (ready_i) state_q <= Await;
      Await:
      if (read_valid_i) begin
        {address_q, noise_q} <= {address_q << 1, next_noise};
        if (read_data_i != pattern) wrong_q <= 1'b1;
        state_q <= address_q == '0 ? Judge : Read;
      end
      Judge: begin
        round_q <= wrong_q ? '0 : round_q + 4'd1;
        if (wrong_q) phase_o <= phase_o + 3'd1;
        failed_o <= wrong_q && &phase_o;
        state_q  <= wrong_q ? (&phase_o ? Done : Begin) : &round_q ? Wipe : Begin;
      end
      Wipe:
      if (ready_i) begin
        row_q <= row_q + 15'd1;
        if (&row_q) state_q <= Done;
      end
      default: ;
    endcase
    if (rst_i) {state_q, round_q, row_q, phase_o, failed_o} <= {Begin, 23'd0};
    else assert (!failed_o || done_o);
  end
endmodule

`default_nettype wire
