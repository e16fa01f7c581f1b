// Starts an HD44780 display of two lines on its four-bit bus, and then writes bytes to it.
// R/W is tied low, so every wait is timed, and for the slowest oscillator that the part may have.
`default_nettype none

module cm_hd44780 #(
    parameter int ClockHz = 25_000_000
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    // A character, or with command_i an instruction other than Clear and Home. Each takes 70 us.
    input  wire logic       valid_i,
    output logic            ready_o,
    input  wire logic       command_i,
    input  wire logic [7:0] byte_i,

    // The pins RS, E and D4 to D7.
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o
);
  // Every phase lasts at least a microsecond, which meets the bus timing at 3 V too.
  localparam int TickCycles = (ClockHz + 999_999) / 1_000_000;
  localparam int TickBits = $clog2(TickCycles + 1);
  localparam logic [15:0] PowerUpMicros = 16'd50_000;
  localparam logic [15:0] WriteMicros = 16'd60;
  localparam logic [3:0] StartSteps = 4'd9;

  typedef struct packed {
    logic [7:0]  value;
    logic        two_nibbles;
    logic [15:0] micros;
  } write_t;

  typedef enum logic [1:0] {Wait, SetUp, Pulse, Hold} phase_e;

  phase_e phase_q;
  logic [TickBits-1:0] tick_q;
  logic [3:0] step_q, low_nibble_q;
  logic low_nibble_due_q;
  logic [15:0] micros_q;
  write_t next;
  logic ticks, idle, starting;

  always_comb begin
    case (step_q)
      // These four reach four-bit mode from any state, even from the middle of a byte, when the
      // first one completes an instruction that may be a slow one.
      4'd0: next = {8'h30, 1'b0, 16'd4_500};
      4'd1, 4'd2: next = {8'h30, 1'b0, 16'd150};
      4'd3: next = {8'h20, 1'b0, 16'd150};
      // Two lines; display off; clear; advance the cursor; display on.
      4'd4: next = {8'h28, 1'b1, WriteMicros};
      4'd5: next = {8'h08, 1'b1, WriteMicros};
      4'd6: next = {8'h01, 1'b1, 16'd2_500};
      4'd7: next = {8'h06, 1'b1, WriteMicros};
      4'd8: next = {8'h0c, 1'b1, WriteMicros};
      default: next = {byte_i, 1'b1, WriteMicros};
    endcase
  end

  assign ticks = tick_q == '0;
  assign starting = step_q != StartSteps;
  assign idle = ticks && phase_q == Wait && micros_q == '0;
  assign ready_o = idle && !starting;

  always_ff @(posedge clk_i) begin
    tick_q <= ticks ? TickBits'(TickCycles - 1) : tick_q - 1'b1;
    if (idle && (starting || valid_i)) begin
      if (starting) step_q <= step_q + 1'b1;
      lcd_rs_o <= !starting && !command_i;
      {lcd_data_o, low_nibble_q, low_nibble_due_q, micros_q} <= next;
      phase_q <= SetUp;
    end else if (ticks) begin
      lcd_e_o <= phase_q == SetUp;
      case (phase_q)
        SetUp: phase_q <= Pulse;
        Pulse: phase_q <= Hold;
        Hold: begin
          lcd_data_o <= low_nibble_q;
          low_nibble_due_q <= 1'b0;
          phase_q <= low_nibble_due_q ? SetUp : Wait;
        end
        default: if (!idle) micros_q <= micros_q - 1'b1;
      endcase
    end
    if (rst_i) begin
      tick_q <= '0;
      step_q <= '0;
      phase_q <= Wait;
      micros_q <= PowerUpMicros;
      lcd_e_o <= 1'b0;
    end
  end
endmodule

`default_nettype wire
