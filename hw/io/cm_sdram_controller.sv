// Starts and refreshes an SDRAM, and moves 64-bit words as bursts of four. Each burst closes its own
// row, and the next one's row opens meanwhile if it is in another bank: a word every four cycles.
// At 45 MHz a read is answered eight cycles after it was taken. docs/sdram.md has the timings' sources.
`default_nettype none

module cm_sdram_controller
  import cm_memory_pkg::*;
  import cm_sdram_pkg::*;
#(
    parameter int ClockKhz = 45_000
) (
    input wire logic clk_i,
    // Only for power-up and an unsteady clock: it stops the refresh.
    input wire logic rst_i,

    // With wipe_i, a write goes to the first 16 bits of every word of its row, from its own on.
    input  wire to_memory_t request_i,
    input  wire logic       wipe_i,
    output logic            ready_o,
    output logic            read_valid_o,
    output logic [63:0]     read_data_o,

    // Steady while a read is under way.
    input  wire sdram_phase_t phase_i,
    output to_sdram_t         pins_o,
    input  wire from_sdram_t  pins_i
);
  if (ClockKhz < 5_000 || ClockKhz > 100_000) begin : g_bad_clock
    $error("the SDRAM's clock must be from 5 to 100 MHz");
  end

  function automatic int cycles(int nanoseconds);
    return int'((longint'(nanoseconds) * ClockKhz + 999_999) / 1_000_000);
  endfunction

  localparam int PowerUp = cycles(200_000);
  localparam int RowToColumn = cycles(21);
  localparam int Precharge = cycles(21);
  localparam int RefreshTime = cycles(70);
  // A little under 64 ms over 8,192 rows, since a refresh may have to wait.
  localparam int RefreshInterval = cycles(7_500) - 1;
  localparam int Burst = 4;
  // From a column command to the same bank's next row. With RowToColumn, they cover tRAS and tRC.
  localparam int ReadToRow = Burst + Precharge;
  localparam int WriteToRow = Burst + 1 + Precharge;
  // The CAS latency, the burst, and a cycle in which nobody drives.
  localparam int ReadToWrite = 2 + Burst + 1;
  // A CAS latency of 2, and sequential bursts of four.
  localparam logic [12:0] Mode = 13'h022;
  localparam logic [12:0] AllBanks = 13'h400;

  // Start-up counts down through a precharge, eight refreshes, and the mode.
  localparam logic [3:0] StepPrecharge = 4'd10, StepMode = 4'd1, StepRunning = 4'd0;

  // The cycles that must still pass before something may happen.
  typedef logic [3:0] wait_t;

  function automatic wait_t after(int gap);
    return wait_t'(gap - 1);
  endfunction

  function automatic wait_t sooner(wait_t left);
    return left - wait_t'(left != '0);
  endfunction

  logic [3:0] step_q;
  logic [14:0] timer_q;
  logic [2:0] refreshes_owed_q;
  logic powered_q;
  wait_t command_wait_q, read_wait_q, write_wait_q;
  wait_t [3:0] bank_wait_q;

  // The request whose row is open.
  logic open_q, writes_q, wipes_q;
  logic [1:0] bank_q;
  logic [6:0] burst_q;
  logic [63:0] data_q;

  // The rest of a write's burst, and the start of a read's.
  logic [2:0][15:0] outgoing_q, incoming_q;
  logic [2:0] driving_q;
  logic [8:0] reads_q;

  sdram_place_t place;
  logic [15:0] sample;
  logic free, closes;
  assign place = request_i.address;
  assign free = powered_q && command_wait_q == '0 && !open_q;
  assign ready_o = free && step_q == StepRunning && refreshes_owed_q == '0 && bank_wait_q[place.bank] == '0;
  assign closes = !wipes_q || &burst_q;

  assign sample = phase_i.rising ? pins_i.rising : pins_i.falling;
  assign read_data_o = {sample, incoming_q};
  assign read_valid_o = reads_q[4'd5+4'(phase_i.delay)];

  always_comb begin
    pins_o = '{
            command: SdramNop,
            bank: place.bank,
            address: place.row,
            mask: step_q != StepRunning,
            drives: driving_q[0],
            data: outgoing_q[0]
        };
    if (open_q) begin
      {pins_o.bank, pins_o.address} = {bank_q, 2'b00, closes, 1'b0, burst_q, 2'b00};
      if (command_wait_q == '0 && (writes_q ? write_wait_q : read_wait_q) == '0) begin
        pins_o.command = writes_q ? SdramWrite : SdramRead;
        if (writes_q) {pins_o.drives, pins_o.data} = {1'b1, data_q[15:0]};
      end
    end else if (step_q != StepRunning) begin
      {pins_o.bank, pins_o.address} = {2'b00, step_q == StepMode ? Mode : AllBanks};
      if (free) begin
        pins_o.command = step_q == StepPrecharge ? SdramPrecharge : step_q == StepMode ? SdramLoadMode : SdramRefresh;
      end
    end else if (refreshes_owed_q != '0) begin
      if (free && bank_wait_q == '0) pins_o.command = SdramRefresh;
    end else if (request_i.valid && ready_o) begin
      pins_o.command = SdramActivate;
    end
    if (rst_i) {pins_o.command, pins_o.mask, pins_o.drives} = {SdramNop, 2'b10};
  end

  always_ff @(posedge clk_i) begin
    timer_q <= timer_q == '0 ? 15'(RefreshInterval) : timer_q - 15'd1;
    if (timer_q == '0) powered_q <= 1'b1;
    if (step_q == StepRunning) begin
      refreshes_owed_q <= refreshes_owed_q + 3'(timer_q == '0) - 3'(pins_o.command == SdramRefresh);
    end

    command_wait_q <= sooner(command_wait_q);
    read_wait_q <= sooner(read_wait_q);
    write_wait_q <= sooner(write_wait_q);
    for (int bank = 0; bank < 4; bank++) bank_wait_q[bank] <= sooner(bank_wait_q[bank]);
    outgoing_q <= outgoing_q >> 16;
    driving_q <= driving_q >> 1;
    incoming_q <= {sample, incoming_q[2:1]};
    reads_q <= {reads_q[7:0], pins_o.command == SdramRead};
    if (!open_q) begin
      {writes_q, wipes_q, bank_q, burst_q} <= {request_i.write, wipe_i, place.bank, place.burst};
      data_q <= request_i.data;
    end

    unique case (pins_o.command)
      SdramNop: ;
      SdramActivate: {open_q, command_wait_q} <= {1'b1, after(RowToColumn)};
      SdramRead: begin
        open_q <= 1'b0;
        {read_wait_q, write_wait_q, bank_wait_q[bank_q]} <= {after(Burst), after(ReadToWrite), after(ReadToRow)};
      end
      SdramWrite: begin
        {outgoing_q, driving_q} <= {data_q[63:16], 3'b111};
        // In a wipe each write cuts the last one's burst short.
        burst_q <= burst_q + 7'd1;
        if (closes) begin
          open_q <= 1'b0;
          {read_wait_q, write_wait_q, bank_wait_q[bank_q]} <= {after(Burst), after(Burst), after(WriteToRow)};
        end
      end
      // The longest of these three waits serves them all.
      default: begin
        command_wait_q <= after(RefreshTime < 2 ? 2 : RefreshTime);
        if (step_q != StepRunning) step_q <= step_q - 4'd1;
      end
    endcase

    if (rst_i) begin
      {step_q, timer_q} <= {StepPrecharge, 15'(PowerUp)};
      {powered_q, refreshes_owed_q, open_q, driving_q, reads_q} <= '0;
      {command_wait_q, read_wait_q, write_wait_q, bank_wait_q} <= '0;
    end else begin
      assert (refreshes_owed_q != '1);
      if (request_i.valid && wipe_i) assert (request_i.write);
      if (pins_o.command == SdramRead) assert (!pins_o.drives);
      if (pins_o.command == SdramWrite) assert (reads_q[ReadToWrite-2:0] == '0);
    end
  end
endmodule

`default_nettype wire
