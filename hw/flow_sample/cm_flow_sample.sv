// One of each kind of cell that the ULX3S's builds use, to test the tool flow in seconds. It does
// nothing useful.
`default_nettype none

module cm_flow_sample (
    input  wire logic       clk_25mhz_i,
    input  wire logic       reset_ni,
    input  wire logic       uart_rx_i,
    inout  wire             ps2_clk_io,
    output logic      [1:0] sdram_mask_o,
    inout  wire       [1:0] sdram_data_io,
    output logic      [7:0] led_o,
    output logic      [1:0] gpdi_o
);
  logic clk_fast, clk, locked;
  cm_ecp5_pll #(.Multiplier(5), .PrimaryDivider(5), .SecondaryDivider(25)) u_pll (
      .clk_i(clk_25mhz_i), .primary_o(clk_fast), .secondary_o(clk), .locked_o(locked)
  );

  logic [35:0] noise_q, wide_ram[512], word_q;
  logic [7:0] rom[1024], constant_q;
  logic [3:0] lut_ram[16];
  logic [15:0] product_q;
  logic [2:0] fast_q;
  logic [1:0][1:0] samples;

  initial for (int address = 0; address < 1024; address++) rom[address] = 8'(7 * address);

  always_ff @(posedge clk) begin
    noise_q <= reset_ni ? {noise_q[34:0], uart_rx_i ^ locked ^ ps2_clk_io} + word_q : '0;
    if (noise_q[20]) wide_ram[noise_q[8:0]] <= noise_q;
    word_q <= wide_ram[noise_q[17:9]];
    constant_q <= rom[noise_q[9:0]];
    if (noise_q[3]) lut_ram[noise_q[7:4]] <= noise_q[11:8];
    product_q <= constant_q * {noise_q[6:0], 1'b1};
    if (noise_q[30]) led_o <= product_q[15:8] ^ product_q[7:0] ^ 8'(lut_ram[word_q[3:0]]);
  end

  always_ff @(posedge clk_fast) fast_q <= {fast_q[1:0], noise_q[0]};
  for (genvar pair = 0; pair < 2; pair++) begin : g_pairs
    ODDRX1F u_doubled (.SCLK(clk_fast), .RST(1'b0), .D0(fast_q[pair]), .D1(fast_q[2]), .Q(gpdi_o[pair]));
  end
  for (genvar pin = 0; pin < 2; pin++) begin : g_registered
    logic data_q, floats_q, level;
    OFS1P3BX u_mask (.SCLK(clk), .SP(1'b1), .PD(1'b0), .D(^samples[pin]), .Q(sdram_mask_o[pin]));
    OFS1P3BX u_out (.SCLK(clk), .SP(1'b1), .PD(1'b0), .D(noise_q[pin]), .Q(data_q));
    OFS1P3BX u_float (.SCLK(clk), .SP(1'b1), .PD(1'b0), .D(noise_q[4]), .Q(floats_q));
    BB u_pad (.B(sdram_data_io[pin]), .I(data_q), .T(floats_q), .O(level));
    IDDRX1F u_in (.SCLK(clk), .RST(1'b0), .D(level), .Q0(samples[pin][0]), .Q1(samples[pin][1]));
  end
  assign ps2_clk_io = noise_q[2] ? 1'b0 : 1'bz;
endmodule

`default_nettype wire
