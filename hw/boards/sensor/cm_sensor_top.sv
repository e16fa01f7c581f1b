// The sensor board's scanner on an iCEBreaker, an iCE40 UP5K with a 12 MHz oscillator.
`default_nettype none

module cm_sensor_top (
    input  wire logic       clk_i,

    output logic      [7:0] row_n_o,
    input  wire logic [7:0] column_i,

    output logic            done_o,
    input  wire logic       load_i,
    input  wire logic       select_n_i,
    input  wire logic       sck_i,
    output logic            sdo_o
);
  // Configuration clears every flip-flop, and ones then shift in.
  logic [3:0] awake_q;
  initial awake_q = '0;
  always @(posedge clk_i) awake_q <= {awake_q[2:0], 1'b1};

  cm_sensor_reader #(.ClockKhz(12_000)) u_reader (.rst_i(!awake_q[3]), .*);
endmodule

`default_nettype wire
