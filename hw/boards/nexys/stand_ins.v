// The Artix-7's primitives, for lint and simulation only, as far as the top level uses them.
// A PLL works out its frequencies from its settings, and a test bench drives `clocks` at them.
/* verilator lint_off DECLFILENAME */
/* verilator lint_off UNDRIVEN */
/* verilator lint_off UNUSED */

(* blackbox *)
module PLLE2_BASE #(
    parameter CLKIN1_PERIOD = 0,
    parameter CLKFBOUT_MULT = 5, CLKOUT0_DIVIDE = 1, CLKOUT1_DIVIDE = 1
) (
    input  CLKIN1, CLKFBIN, RST, PWRDWN,
    output CLKFBOUT, CLKOUT0, CLKOUT1, LOCKED
);
  localparam VcoKhz = 100_000 * CLKFBOUT_MULT;
  wire [31:0] first_khz = VcoKhz / CLKOUT0_DIVIDE;
  wire [31:0] second_khz = VcoKhz / CLKOUT1_DIVIDE;
  wire [1:0] clocks;
  wire settled;

  assign {CLKOUT1, CLKOUT0} = clocks;
  assign LOCKED = settled && !RST && !PWRDWN && VcoKhz >= 800_000 && VcoKhz <= 1_600_000;
endmodule

(* blackbox *)
module BUFG (input I, output O);
  assign O = I;
endmodule
