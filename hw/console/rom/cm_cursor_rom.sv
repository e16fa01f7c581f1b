// The cursor: 24 rows, each of four words of four pixels.
// Generated from art/cursor.svg by `cargo xtask generate`: do not edit.
`default_nettype none

module cm_cursor_rom (
    input  wire logic clk_i,
    input  wire logic read_i,
    input  wire logic [6:0] address_i,
    output logic [15:0] word_o
);
  logic [15:0] words[128] = '{
    '0,'0,'0,'0,16'h240,'0,'0,'0,16'h2440,'0,'0,'0,16'h4740,16'h2,'0,'0,16'h7c40,16'h24,'0,'0,
    16'hcc40,16'h247,'0,'0,16'hcc40,16'h247c,'0,'0,16'hcc40,16'h47cc,16'h2,'0,16'hcc40,16'h7ccc,
    16'h24,'0,16'hcc40,16'hcccc,16'h247,'0,16'hcc40,16'hcccc,16'h247c,'0,16'hcc40,16'hcccc,
    16'h47cc,16'h2,16'hcc40,16'hcccc,16'h5666,16'h24,16'hcc40,16'hcc6c,16'h3344,16'h23,16'hbc40,
    16'hcd44,16'h1136,16'h11,16'h4b40,16'hc533,16'h114b,16'h11,16'h3440,16'hb411,16'h36c,'0,
    16'h1240,16'h6301,16'h14dc,'0,16'h1100,16'h4100,16'h247c,'0,16'h100,16'h4000,16'h1344,'0,'0,
    16'h1000,16'h1112,'0,'0,'0,16'h111,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,
    '0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0
  };

  always_ff @(posedge clk_i) if (read_i) word_o <= words[address_i];
endmodule

`default_nettype wire
