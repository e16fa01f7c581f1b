// The board, with every empty cell's patterns kept current: the lines, the eleven banks, and the
// totals and the key that follow from them. A stone's effects take nine cycles to settle.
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
    // See cm_gomoku_lines. It stands two cycles before settled_o.
    output cell_t           five_o,

    // Queries see the board without a stone until four cycles after its toggle. ranked_o is high for
    // one cycle, two before settled_o, and after it they see the board with the stone.
    output logic                ranked_o,
    input  wire query_t         query_i,
    output urgency_t [Ways-1:0] urgency_o[Banks]
);
  beat_t beat;
  cells_t on_line, planes[2][4];
  vector_t [1:0] vectors[Banks], old_vectors[Banks];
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
      .beat_o   (beat),
      .on_line_o(on_line),
      .planes_o (planes),
      .five_o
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
        .vector_o     (vectors[bank]),
        .old_vector_o (old_vectors[bank]),
        .threats_o    (threats[bank]),
        .old_threats_o(old_threats[bank]),
        .query_i,
        .urgency_o    (urgency_o[bank])
    );
  end

  // The beats in the banks' stages, oldest highest.
  logic [3:0] beats_q;
  always_ff @(posedge clk_i) beats_q <= {beats_q[2:0], beat.valid};
  assign ranked_o  = !beat.valid && beats_q[2:0] == 3'b100;
  assign settled_o = !beat.valid && beats_q == '0;

  // No query sees some of a stone's four beats booked and others not.
  logic [1:0] booked_q;
  always_ff @(posedge clk_i) begin
    booked_q <= clear_i || settled_o ? '0 : booked_q + 2'(beats_q[2]);
    assert (clear_i || !query_i.valid || booked_q == 0);
  end

  for (genvar colour = 0; colour < 2; colour++) begin : g_totals
    vector_t now[Banks], old[Banks];
    threats_t threats_now[Banks], threats_old[Banks];
    for (genvar bank = 0; bank < Banks; bank++) begin : g_bank
      assign now[bank] = vectors[bank][colour];
      assign old[bank] = old_vectors[bank][colour];
      assign threats_now[bank] = threats[bank][colour];
      assign threats_old[bank] = old_threats[bank][colour];
    end

    cm_gomoku_totals #(
        .Size(Size)
    ) u_totals (
        .clk_i,
        .clear_i,
        .valid_i      (beats_q[3]),
        .vector_i     (now),
        .old_vector_i (old),
        .threats_i    (threats_now),
        .old_threats_i(threats_old),
        .totals_o     (totals_o[colour])
    );
  end

  // By row, column and colour, so that the address needs no multiplier.
  localparam int PlaceBits = $clog2(Size);
  localparam int RowKeys = 2 << PlaceBits;
  (* rom_style = "block" *) logic [31:0] keys[RowKeys<<PlaceBits];
  initial begin
    for (int at = 0; at < RowKeys << PlaceBits; at++) keys[at] = StoneKeys[10'(at/RowKeys*2*Size+at%RowKeys)];
  end

  logic toggled_q;
  logic [31:0] stone_key_q;
  always_ff @(posedge clk_i) begin
    toggled_q <= toggle_i;
    if (toggle_i) stone_key_q <= keys[{PlaceBits'(cell_i.row), PlaceBits'(cell_i.column), white_i}];
    if (clear_i) key_o <= '0;
    else if (toggled_q) key_o <= ~key_o ^ stone_key_q;
    else if (pass_i) key_o <= ~key_o;
  end
endmodule

`default_nettype wire
