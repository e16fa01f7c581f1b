// What other people's designs hold and ours do not: LUTs of five to seven inputs, flip-flops on both
// edges beside RAMs made of LUTs, and a clock with no constraint.
module foreign (input clk, input other_clk, input in, output reg out, output reg other_out);
  reg [255:0] noise;
  reg [31:0] picked, falling, word, sum;
  reg [7:0] lut_ram[0:15], count;
  reg [31:0] ram[0:511];

  integer i;
  always @(posedge clk) begin
    noise <= {noise[254:0], in ^ sum[31]};
    for (i = 0; i < 32; i = i + 1) picked[i] <= noise[4 * i +: 32] >> (noise[255 - i -: 5] & (4 << i % 4) - 1);
    if (noise[9]) lut_ram[noise[3:0]] <= falling[7:0];
    if (noise[10]) ram[noise[8:0]] <= picked;
    word <= ram[falling[8:0]];
    sum <= sum + word[15:0] * word[31:16];
    out <= ^falling;
  end
  always @(negedge clk) falling <= picked ^ {4{lut_ram[noise[7:4]]}};
  always @(posedge other_clk) {other_out, count} <= count + 1;
endmodule
