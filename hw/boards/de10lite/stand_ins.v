// The MAX 10's PLL, for lint and simulation only, as far as the top level uses it.
// A PLL works out its frequencies from its settings, and a test bench drives `clocks` at them.
/* verilator lint_off DECLFILENAME */
/* verilator lint_off UNDRIVEN */
/* verilator lint_off UNUSED */

(* blackbox *)
module altpll #(
    parameter intended_device_family = "", operation_mode = "", compensate_clock = "",
    parameter width_clock = 5, inclk0_input_frequency = 1,
    parameter clk0_multiply_by = 1, clk0_divide_by = 1, clk1_multiply_by = 1, clk1_divide_by = 1
) (
    input  [1:0] inclk,
    output [4:0] clk,
    output       locked
);
  localparam InputKhz = 1_000_000_000 / inclk0_input_frequency;
  wire [31:0] first_khz = InputKhz * clk0_multiply_by / clk0_divide_by;
  wire [31:0] second_khz = InputKhz * clk1_multiply_by / clk1_divide_by;
  wire [1:0] clocks;
  wire settled;

  assign clk = {3'b0, clocks};
  assign locked = settled;
endmodule
