// An SDRAM of 32 MB as a plain memory, on its user's clock. After each reset it is tested and wiped.
// If it fails, the port says so, and offers no memory.
`default_nettype none

module cm_sdram
  import cm_memory_pkg::*;
  import cm_sdram_pkg::*;
#(
    parameter int ClockKhz = 45_000
) (
    input  wire logic         clk_i,
    // These two may change at any time. The first is high while the clock is steady. The second is
    // for a button: it starts the test again, and the chip stays refreshed meanwhile.
    input  wire logic         locked_i,
    input  wire logic         reset_request_i,
    // From a register. Hold the memory's user in reset while it is high: about 0.1 s at 45 MHz.
    output logic              starting_o,

    input  wire to_memory_t   to_memory_i,
    output from_memory_t      from_memory_o,

    // To the pins' registers: cm_sdram_pins, or a board's own.
    output to_sdram_t         pins_o,
    input  wire from_sdram_t  pins_i
);
  to_memory_t checking;
  sdram_phase_t phase;
  logic [63:0] read_data;
  logic locked, requested, wipe, ready, read_valid, done, failed;

  cm_synchronizer u_locked (.clk_i, .async_i(locked_i), .sync_o(locked));
  cm_synchronizer u_request (.clk_i, .async_i(reset_request_i), .sync_o(requested));

  cm_sdram_check u_check (
      .clk_i,
      .rst_i       (!locked || requested),
      .request_o   (checking),
      .wipe_o      (wipe),
      .ready_i     (ready),
      .read_valid_i(read_valid),
      .read_data_i (read_data),
      .phase_o     (phase),
      .done_o      (done),
      .failed_o    (failed)
  );

  cm_sdram_controller #(.ClockKhz(ClockKhz)) u_controller (
      .clk_i,
      .rst_i       (!locked),
      .request_i   (done ? to_memory_i : checking),
      .wipe_i      (wipe),
      .ready_o     (ready),
      .read_valid_o(read_valid),
      .read_data_o (read_data),
      .phase_i     (phase),
      .pins_o,
      .pins_i
  );

  // It starts low when the chip is configured, and so the user starts in reset.
  logic started_q;
  initial started_q = 1'b0;
  always @(posedge clk_i) started_q <= done && locked;
  assign starting_o = !started_q;

  assign from_memory_o = '{
          failed: failed,
          bits: failed ? '0 : 5'($bits(memory_address_t)),
          ready: ready && done,
          valid: read_valid && done,
          data: read_data
      };
endmodule

`default_nettype wire
