// The engine and its PLL, for an ECP5 board with no memory that we can use: the table is on the chip.
// The oscillator is divided to the ULX3S's 25 MHz, so the PLL has that board's settings.
`default_nettype none

module cm_ecp5_engine
  import cm_ulx3s_pkg::*;
#(
    // A multiple of 25.
    parameter int OscillatorMhz = 25,
    parameter int CoreMhz = 45,
    parameter int TableBits = 13,
    parameter int NetworkWidth = 32,
    parameter int Searches = 1
) (
    input  wire logic       oscillator_i,
    input  wire logic       reset_ni,

    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    // As cm_engine_full's: 1 is lit.
    output logic      [2:0] led_o
);
  if (1000 * OscillatorMhz % OscillatorKhz != 0) begin : g_bad_oscillator
    $error("OscillatorMhz must be a multiple of 25");
  end

  localparam int Multiple = best_multiple(CoreMhz);

  logic clk_link, clk_core, locked;
  cm_memory_pkg::to_memory_t unused_to_memory;

  cm_ecp5_pll #(
      .InputDivider(1000 * OscillatorMhz / OscillatorKhz), .PrimaryDivider(Multiple),
      .SecondaryDivider(divider(Multiple, CoreMhz))
  ) u_pll (
      .clk_i      (oscillator_i),
      .primary_o  (clk_link),
      .secondary_o(clk_core),
      .locked_o   (locked)
  );

  cm_engine_full #(
      .ClockHz(1000 * OscillatorKhz), .CoreKhz(core_khz(CoreMhz)), .TableBits(TableBits),
      .NetworkWidth(NetworkWidth), .Searches(Searches)
  ) u_machine (
      .clk_i          (clk_link),
      .core_clk_i     (clk_core),
      .reset_request_i(!reset_ni || !locked),
      .to_memory_o    (unused_to_memory),
      .from_memory_i  ('0),
      .*
  );
endmodule

`default_nettype wire
