// The engine on a Colorlight i9 v7.2 and its extension board. Its SDRAM has fewer rows and columns
// than cm_sdram needs, and is not used.
`default_nettype none

module cm_colorlight_i9 #(
    parameter int CoreMhz = 40,
    parameter int TableBits = 12,
    parameter int NetworkWidth = 8,
    parameter int Searches = 1
) (
    input  wire logic       clk_25mhz_i,
    input  wire logic       reset_ni,

    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    // The only LED: lit while the board runs, but dark during a search.
    output logic            led_no
);
  logic running, unused_connected, searching;

  cm_ecp5_engine #(
      .CoreMhz(CoreMhz), .TableBits(TableBits), .NetworkWidth(NetworkWidth), .Searches(Searches)
  ) u_engine (
      .oscillator_i(clk_25mhz_i), .led_o({searching, unused_connected, running}), .*
  );
  assign led_no = !running || searching;
endmodule

`default_nettype wire
