// The engine on a ULX3S with the LFE5U-85F.
`default_nettype none

module cm_ulx3s
  import cm_ulx3s_pkg::*;
#(
    parameter int CoreMhz   = 45,
    parameter int TableBits = 15
) (
    input  wire logic       clk_25mhz_i,
    input  wire logic       reset_ni,
    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    output logic      [7:0] led_o,
    // Only pulled up: the ESP32's GPIO0 is one or the other, by the board's revision.
    input  wire logic [1:0] unused_esp32_i
);
  localparam int Multiple = best_multiple(CoreMhz);

  logic clk_core, unused_feedback, locked;

  cm_ecp5_pll #(.PrimaryDivider(Multiple), .SecondaryDivider(divider(Multiple, CoreMhz))) u_core_pll (
      .clk_i      (clk_25mhz_i),
      .primary_o  (unused_feedback),
      .secondary_o(clk_core),
      .locked_o   (locked)
  );

  cm_engine #(.ClockHz(1000 * OscillatorKhz), .CoreKhz(core_khz(CoreMhz)), .TableBits(TableBits)) u_machine (
      .clk_i          (clk_25mhz_i),
      .core_clk_i     (clk_core),
      .reset_request_i(!reset_ni || !locked),
      .led_o          (led_o[2:0]),
      .*
  );
  assign led_o[7:3] = '0;
endmodule

`default_nettype wire
