// The engine on an ECPIX-5 with the LFE5UM5G-85F. Its DDR3 is not used.
`default_nettype none

module cm_ecpix5 #(
    parameter int CoreMhz = 60,
    parameter int TableBits = 13,
    parameter int NetworkWidth = 128,
    parameter int Searches = 4
) (
    input  wire logic       clk_100mhz_i,
    input  wire logic       reset_ni,

    input  wire logic       uart_rx_i,
    output logic            uart_tx_o,
    output logic            lcd_rs_o,
    output logic            lcd_e_o,
    output logic      [3:0] lcd_data_o,
    // Four LEDs of three colours. A pin that nothing drives is pulled down, and would glow.
    output logic      [3:0] red_no,
    output logic      [3:0] green_no,
    output logic      [3:0] blue_no
);
  logic [2:0] leds;

  cm_ecp5_engine #(
      .OscillatorMhz(100), .CoreMhz(CoreMhz), .TableBits(TableBits), .NetworkWidth(NetworkWidth),
      .Searches(Searches)
  ) u_engine (
      .oscillator_i(clk_100mhz_i), .led_o(leds), .*
  );
  assign green_no = ~{1'b0, leds};
  assign {red_no, blue_no} = '1;
endmodule

`default_nettype wire
