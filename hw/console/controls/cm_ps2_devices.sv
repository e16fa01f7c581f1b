// The console's mouse and keyboard, and the slow tick that times both their cables.
`default_nettype none

module cm_ps2_devices #(
    parameter int ClockHz = 25_000_000
) (
    input  wire logic         clk_i,
    input  wire logic         rst_i,

    // As on cm_console.
    input  wire logic         ps2_clk_i,
    input  wire logic         ps2_data_i,
    output logic              ps2_clk_low_o,
    output logic              ps2_data_low_o,
    input  wire logic         keyboard_clk_i,
    input  wire logic         keyboard_data_i,

    // As on cm_ps2_mouse and cm_ps2_keyboard.
    output logic              packet_o,
    output logic signed [8:0] right_o,
    output logic signed [8:0] up_o,
    output logic        [2:0] buttons_o,
    output logic signed [3:0] wheel_o,
    output logic        [4:0] keys_o
);
  localparam int TickCycles = ClockHz / 31_250;
  localparam int TickBits = $clog2(TickCycles);

  if (TickCycles < 16) begin : g_check
    $error("ClockHz must be at least 500 kHz");
  end

  logic [TickBits-1:0] divider_q;
  logic [3:0] pins_q, earlier_pins_q;
  logic tick_q, devices_clk;

  always_ff @(posedge clk_i) begin
    tick_q         <= divider_q == '0;
    divider_q      <= rst_i || divider_q == '0 ? TickBits'(TickCycles - 1) : divider_q - 1'b1;
    earlier_pins_q <= pins_q;
    pins_q         <= {keyboard_clk_i, keyboard_data_i, ps2_clk_i, ps2_data_i};
  end

  // An edge takes longest: through the synchronizer and the filter, to a packet or a command.
  cm_doze #(.LingerBits(5)) u_doze (
      .clk_i,
      .event_i(rst_i || tick_q || pins_q != earlier_pins_q),
      .clk_o(devices_clk)
  );

  cm_ps2_mouse u_mouse (
      .clk_i(devices_clk),
      .tick_i(tick_q),
      .ps2_clk_i(pins_q[1]),
      .ps2_data_i(pins_q[0]),
      .*
  );

  cm_ps2_keyboard u_keyboard (
      .clk_i(devices_clk),
      .tick_i(tick_q),
      .ps2_clk_i(pins_q[3]),
      .ps2_data_i(pins_q[2]),
      .*
  );
endmodule

`default_nettype wire
