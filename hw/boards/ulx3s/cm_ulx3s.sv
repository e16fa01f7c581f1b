// The engine on a ULX3S with the LFE5U-85F, or with smaller parameters the LFE5U-45F.
`default_nettype none

module cm_ulx3s
  import cm_ulx3s_pkg::*;
#(
    parameter int CoreMhz = 45,
    parameter int TableBits = 13,
    parameter int NetworkWidth = 128,
    parameter int Searches = 4
) (
    input  wire logic       clk_25mhz_i,
    input  wire logic       reset_ni,

    output logic            sdram_clk_o,
    output logic            sdram_cke_o,
    output logic            sdram_cs_no,
    // RAS#, CAS# and WE#, from the top bit.
    output logic      [2:0] sdram_command_o,
    output logic      [1:0] sdram_bank_o,
    output logic     [12:0] sdram_address_o,
    output logic      [1:0] sdram_mask_o,
    inout  wire      [15:0] sdram_data_io,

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

  cm_memory_pkg::to_memory_t to_memory;
  cm_memory_pkg::from_memory_t from_memory;
  logic memory_starting;

  cm_ulx3s_sdram #(.ClockKhz(core_khz(CoreMhz))) u_memory (
      .clk_i          (clk_core),
      .locked_i       (locked),
      .reset_request_i(!reset_ni),
      .starting_o     (memory_starting),
      .to_memory_i    (to_memory),
      .from_memory_o  (from_memory),
      .*
  );

  cm_engine_full #(
      .ClockHz(1000 * OscillatorKhz), .CoreKhz(core_khz(CoreMhz)), .TableBits(TableBits),
      .NetworkWidth(NetworkWidth), .Searches(Searches)
  ) u_machine (
      .clk_i          (clk_25mhz_i),
      .core_clk_i     (clk_core),
      .reset_request_i(memory_starting || !locked),
      .to_memory_o    (to_memory),
      .from_memory_i  (from_memory),
      .led_o          (led_o[2:0]),
      .*
  );
  assign led_o[7:3] = '0;
endmodule

`default_nettype wire
