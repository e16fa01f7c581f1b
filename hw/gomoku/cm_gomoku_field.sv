// The board, with every empty cell's patterns kept current: the lines, the eleven banks, and the
// totals and the key that follow from them. A stone's effects take ten cycles to settle.
`default_nettype none

module cm_gomoku_field
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
  import cm_gomoku_weights_pkg::*;
#(
    parameter int Size = 15
) (
    input  wire logic       clk_i,
    input  wire logic       standard_i,

    // See cm_gomoku_lines for these three groups.
    input  wire logic       clear_i,
    input  wire logic [7:0] sweep_i,

    input  wire logic       toggle_i,
    input  wire cell_t      cell_i,
    input  wire logic       white_i,
    output logic            ready_o,

    input  wire logic [4:0] peek_row_i,
    output logic [Size-1:0] peek_black_o,
    output logic [Size-1:0] peek_white_o,

    // The key covers the side to move, which a toggle or a pass changes. It is current two cycles
    // after a toggle.
    input  wire logic       pass_i,
    output logic [31:0]     key_o,

    // Black's totals and White's, current while settled_o.
    output totals_t         totals_o[2],
    output logic            settled_o,

    // A query may come in the cycle after ranked_o.
    output logic                ranked_o,
    input  wire query_t         query_i,
    output urgency_t [Ways-1:0] urgency_o[Banks]
);
  localparam int CountBits = $clog2(Size * Size + 1);

  logic reading;
  beat_t beat;
  cells_t on_line, planes[2][4];
  logic [1:0][8:0] gains[Banks];
  threats_t [1:0] threats[Banks], old_threats[Banks];

  cm_gomoku_lines #(
      .Size(Size)
  ) u_lines (
      .clk_i,
      .standard_i,
      .clear_i,
      .sweep_i,
      .toggle_i,
      .cell_i,
      .white_i,
      .ready_o,
      .peek_row_i,
      .peek_black_o,
      .peek_white_o,
      .reading_o(reading),
      .beat_o   (beat),
      .on_line_o(on_line),
      .planes_o (planes)
  );

  for (genvar bank = 0; bank < Banks; bank++) begin : g_bank
    cm_gomoku_bank #(
        .Size(Size),
        .Bank(bank)
    ) u_bank (
        .clk_i,
        .clear_i,
        .beat_i       (beat),
        .on_line_i    (on_line),
        .planes_i     (planes),
        .gain_o       (gains[bank]),
        .threats_o    (threats[bank]),
        .old_threats_o(old_threats[bank]),
        .query_i,
        .urgency_o    (urgency_o[bank])
    );
  end

  // The beats in the banks' stages, oldest highest.
  logic [3:0] beats_q;
  always_ff @(posedge clk_i) beats_q <= {beats_q[2:0], beat.valid};
  assign ranked_o  = !reading && !beat.valid && beats_q[1:0] == '0;
  assign settled_o = ranked_o && beats_q[3:2] == '0;

  for (genvar colour = 0; colour < 2; colour++) begin : g_totals
    logic signed [CountBits+7:0] value_q;
    logic [CountBits-1:0] counts_q[Threats];

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        value_q <= '0;
        for (int threat = 0; threat < Threats; threat++) counts_q[threat] <= '0;
      end else if (beats_q[3]) begin
        automatic logic signed [12:0] gain = '0;
        for (int bank = 0; bank < Banks; bank++) gain += 13'($signed(gains[bank][colour]));
        value_q <= value_q + (CountBits + 8)'(gain);
        for (int threat = 0; threat < Threats; threat++) begin
          automatic logic [Banks-1:0] now, old;
          for (int bank = 0; bank < Banks; bank++) begin
            now[bank] = threats[bank][colour][threat];
            old[bank] = old_threats[bank][colour][threat];
          end
          counts_q[threat] <= counts_q[threat] + CountBits'($countones(now)) - CountBits'($countones(old));
        end
      end
    end

    always_comb begin
      totals_o[colour].value = 18'(value_q);
      for (int threat = 0; threat < Threats; threat++) begin
        totals_o[colour].count[threat] = counts_q[threat] >> 3 != 0 ? 3'd7 : 3'(counts_q[threat]);
      end
    end
  end

  localparam int KeyBits = $clog2(2 * Size * Size);
  (* rom_style = "block" *) logic [31:0] keys[2**KeyBits];
  initial for (int stone = 0; stone < 2 ** KeyBits; stone++) keys[stone] = StoneKeys[stone];

  logic toggled_q;
  logic [31:0] stone_key_q;
  always_ff @(posedge clk_i) begin
    toggled_q <= toggle_i;
    if (toggle_i) begin
      stone_key_q <= keys[{(KeyBits - 1)'(cell_i.row * Size + 32'(cell_i.column)), white_i}];
    end
    if (clear_i) key_o <= '0;
    else if (toggled_q) key_o <= ~key_o ^ stone_key_q;
    else if (pass_i) key_o <= ~key_o;
  end
endmodule

`default_nettype wire
