// The registers at an SDRAM's pins, for tools that move them into the I/O cells. The chip's clock is
// ours inverted, so it samples in the middle of our cycle.
`default_nettype none

module cm_sdram_pins
  import cm_sdram_pkg::*;
(
    input  wire logic       clk_i,
    input  wire to_sdram_t  pins_i,
    output from_sdram_t     pins_o,

    output logic            sdram_clk_o,
    // RAS#, CAS# and WE#, from the top bit. Tie CKE high and CS# low.
    output logic [2:0]      sdram_command_o,
    output logic [1:0]      sdram_bank_o,
    output logic [12:0]     sdram_address_o,
    output logic [1:0]      sdram_mask_o,
    inout  wire  [15:0]     sdram_data_io
);
  // The chip must see no command while the PLL settles.
  to_sdram_t pins_q;
  initial pins_q = '{command: SdramNop, mask: 1'b1, default: '0};
  logic [15:0] rising_q, falling_q;

  assign sdram_clk_o = !clk_i;
  assign {sdram_command_o, sdram_bank_o, sdram_address_o} = {pins_q.command, pins_q.bank, pins_q.address};
  assign sdram_mask_o = {2{pins_q.mask}};
  assign sdram_data_io = pins_q.drives ? pins_q.data : 'z;

  always_ff @(negedge clk_i) falling_q <= sdram_data_io;
  always @(posedge clk_i) begin
    pins_q <= pins_i;
    rising_q <= sdram_data_io;
    pins_o <= '{falling: falling_q, rising: rising_q};
  end
endmodule

`default_nettype wire
