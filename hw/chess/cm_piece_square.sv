// Material and piece-square values, tapered between the middle game and the endgame.
`default_nettype none

module cm_piece_square
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_chess_weights_pkg::*;
#(
    parameter int NetworkWidth = 32,
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire weight_write_t write_i,

    // During a write, the removed row is its row.
    input wire feed_t     feed_i,
    input wire shelving_t shelving_i,

    // The phase, 0 to 24, and the side are read with choose_i, a beat before multiply_i.
    input wire logic       choose_i,
    input wire logic [4:0] phase_i,
    input wire logic       black_i,
    input wire logic       multiply_i,

    // For the side to move, from the cycle after multiply_i.
    output logic signed [17:0] score_o
);
  typedef struct packed {
    logic signed [11:0] endgame;
    logic signed [11:0] middle;
  } values_t;

  (* no_rw_check, ram_style = "block" *) logic [23:0] values[1024];
  if (NetworkWidth >= BuiltInWidth) begin : g_built_in
    initial values = BuiltInPieceSquare;
  end else if (NetworkWidth >= MediumWidth) begin : g_medium
    initial values = MediumPieceSquare;
  end else begin : g_narrow
    initial values = NarrowPieceSquare;
  end

  values_t removed_q, added_q;
  logic signed [15:0] middle_q, endgame_q, stacked_middle, stacked_endgame;
  // In 256ths, negative for Black.
  logic signed [9:0] middle_share_q, endgame_share_q;
  logic signed [25:0] middle_part_q, endgame_part_q;

  cm_stack #(.Width(32), .Searches(Searches)) u_stack (
      .clk_i,
      .write_i(shelving_i.write),
      .write_place_i(shelving_i.write_place),
      .word_i({middle_q, endgame_q}),
      .read_i(shelving_i.read),
      .read_place_i(shelving_i.read_place),
      .word_o({stacked_middle, stacked_endgame})
  );

  assign score_o = 18'((middle_part_q + endgame_part_q) >>> 8);

  // A memory that `initial` fills may not be written in an always_ff.
  always @(posedge clk_i) begin
    if (write_i.piece_square) values[feed_i.removed] <= write_i.word[23:0];
    else if (feed_i.read) removed_q <= values[feed_i.removed];
  end
  always_ff @(posedge clk_i) if (feed_i.read) added_q <= values[feed_i.added];

  always_ff @(posedge clk_i) begin : taper
    logic signed [9:0] share;
    if (feed_i.clear) begin
      {middle_q, endgame_q} <= '0;
    end else if (feed_i.resumes || feed_i.applies) begin
      middle_q  <= (feed_i.resumes ? stacked_middle : middle_q) + 16'(added_q.middle) - 16'(removed_q.middle);
      endgame_q <= (feed_i.resumes ? stacked_endgame : endgame_q) + 16'(added_q.endgame) - 16'(removed_q.endgame);
    end
    if (choose_i) begin
      share = cm_chess_tables_pkg::MiddleShares[phase_i];
      middle_share_q  <= black_i ? -share : share;
      endgame_share_q <= black_i ? share - 10'sd256 : 10'sd256 - share;
    end
    if (multiply_i) begin
      middle_part_q  <= middle_q * middle_share_q;
      endgame_part_q <= endgame_q * endgame_share_q;
    end
  end
endmodule

`default_nettype wire
