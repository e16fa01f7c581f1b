// The ECP5's primitives, for lint and simulation only, as far as the top levels use them.
// A PLL works out its frequencies from its settings, and a test bench drives `clocks` at them.
/* verilator lint_off DECLFILENAME */
/* verilator lint_off UNDRIVEN */
/* verilator lint_off UNUSED */

`ifndef OSCILLATOR_KHZ
`define OSCILLATOR_KHZ 25_000
`endif

(* blackbox *)
module EHXPLLL #(
    parameter CLKI_DIV = 1, CLKFB_DIV = 1, CLKOP_DIV = 8, CLKOS_DIV = 8,
    parameter CLKOP_CPHASE = 0, CLKOS_CPHASE = 0,
    parameter FEEDBK_PATH = "CLKOP", CLKOP_ENABLE = "ENABLED", CLKOS_ENABLE = "DISABLED"
) (
    input  CLKI, CLKFB, RST, STDBY, PLLWAKESYNC, ENCLKOP, ENCLKOS,
    input  PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG,
    output CLKOP, CLKOS, LOCK
);
  localparam VcoKhz = `OSCILLATOR_KHZ * CLKFB_DIV * CLKOP_DIV / CLKI_DIV;
  wire [31:0] first_khz = VcoKhz / CLKOP_DIV;
  wire [31:0] second_khz = VcoKhz / CLKOS_DIV;
  wire [1:0] clocks;
  wire settled;

  assign {CLKOS, CLKOP} = clocks;
  assign LOCK = settled && !RST && !STDBY && VcoKhz >= 400_000 && VcoKhz <= 800_000;
endmodule

(* blackbox *)
module ODDRX1F (input SCLK, RST, D0, D1, output Q);
  reg [1:0] bits;
  always @(posedge SCLK) bits <= RST ? 2'b0 : {D1, D0};
  assign Q = SCLK ? bits[0] : bits[1];
endmodule

(* blackbox *)
module IDDRX1F (input SCLK, RST, D, output reg Q0, Q1);
  reg rising, falling;
  always @(negedge SCLK) falling <= D;
  always @(posedge SCLK) {Q1, Q0, rising} <= RST ? 3'b0 : {falling, rising, D};
endmodule

(* blackbox *)
module OFS1P3BX (input SCLK, SP, PD, D, output reg Q);
  initial Q = 1'b1;
  always @(posedge SCLK) if (SP) Q <= D || PD;
endmodule

(* blackbox *)
module BB (input I, T, output O, inout B);
  assign B = T ? 1'bz : I;
  assign O = B;
endmodule
