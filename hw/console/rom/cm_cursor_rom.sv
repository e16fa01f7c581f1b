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
    '0,'0,'0,'0,16'h140,'0,'0,'0,16'h1441,'0,'0,'0,16'h4641,16'h1,'0,'0,16'h7b41,16'h14,'0,'0,
    16'hcb41,16'h147,'0,'0,16'hcb41,16'h147c,'0,'0,16'hcb41,16'h47cc,16'h1,'0,16'hcb41,16'h7ccc,
    16'h14,'0,16'hcb41,16'hcccc,16'h147,'0,16'hcb41,16'hcccc,16'h147c,'0,16'hcb41,16'hcccc,
    16'h47cc,16'h1,16'hcb41,16'hcccc,16'h5777,16'h14,16'hcb41,16'hcc6b,16'h3344,16'h23,16'hbb41,
    16'hc744,16'h1136,16'h21,16'h4741,16'hc533,16'h114b,16'h11,16'h3441,16'hb421,16'h35c,'0,
    16'h1340,16'h6311,16'h14bc,'0,16'h1100,16'h4100,16'h247c,'0,16'h100,16'h3000,16'h2344,'0,'0,
    16'h1000,16'h2113,'0,'0,'0,16'h111,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,
    '0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0,'0
  };

  always_ff @(posedge clk_i) if (read_i) word_o <= words[address_i];
endmodule

`default_nettype wire
