// Chess and the console on a DE10-Lite, whose block RAM holds a small network, and no Gomoku core.
`default_nettype none

module cm_de10lite #(
    parameter int CoreMhz = 30,
    parameter int TableBits = 8,
    parameter int NetworkWidth = 8
) (
    input  wire logic       clk_50mhz_i,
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
    output logic      [3:0] led_o,

    inout  wire             ps2_clk_io,
    inout  wire             ps2_data_io,
    input  wire logic       keyboard_clk_i,
    input  wire logic       keyboard_data_i,
    output logic      [3:0] vga_red_o,
    output logic      [3:0] vga_green_o,
    output logic      [3:0] vga_blue_o,
    output logic            vga_hsync_o,
    output logic            vga_vsync_o
);
  logic clk_pixel, clk_core, locked;
  logic [2:0] unused_clocks;

  altpll #(
      .intended_device_family("MAX 10"),
      .operation_mode        ("NORMAL"),
      .compensate_clock      ("CLK0"),
      .width_clock           (5),
      // The period, in picoseconds.
      .inclk0_input_frequency(20_000),
      .clk0_multiply_by      (1),
      .clk0_divide_by        (2),
      .clk1_multiply_by      (CoreMhz),
      .clk1_divide_by        (50)
  ) u_pll (
      .inclk ({1'b0, clk_50mhz_i}),
      .clk   ({unused_clocks, clk_core, clk_pixel}),
      .locked(locked)
  );

  cm_sdram_pkg::to_sdram_t to_pins;
  cm_sdram_pkg::from_sdram_t from_pins;
  cm_memory_pkg::to_memory_t to_memory;
  cm_memory_pkg::from_memory_t from_memory;
  logic memory_starting;

  cm_sdram #(.ClockKhz(1000 * CoreMhz)) u_memory (
      .clk_i          (clk_core),
      .locked_i       (locked),
      .reset_request_i(!reset_ni),
      .starting_o     (memory_starting),
      .to_memory_i    (to_memory),
      .from_memory_o  (from_memory),
      .pins_o         (to_pins),
      .pins_i         (from_pins)
  );

  cm_sdram_pins u_memory_pins (.clk_i(clk_core), .pins_i(to_pins), .pins_o(from_pins), .*);
  assign {sdram_cke_o, sdram_cs_no} = 2'b10;

  cm_vga_machine_full #(
      .CoreKhz(1000 * CoreMhz),
      .TableBits(TableBits),
      .NetworkWidth(NetworkWidth),
      .HasGomoku(1'b0)
  ) u_vga (
      .clk_i        (clk_pixel),
      .core_clk_i   (clk_core),
      .locked_i     (locked),
      .reset_ni     (!memory_starting),
      .to_memory_o  (to_memory),
      .from_memory_i(from_memory),
      .*
  );
endmodule

`default_nettype wire
