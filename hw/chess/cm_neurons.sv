// Eight hidden neurons of one perspective, with their weights: four block RAMs for weights of eight
// bits, and three for the six bits of a neuron that is not the first of its pool.
`default_nettype none

// The two mean the same. The first takes Yosys minutes to read, and the second takes Verilator as long.
`ifdef VERILATOR
`define CM_FILL_FEATURES(rows) for (int row = 0; row < 1024; row++) features[row] = rows[row]
`else
`define CM_FILL_FEATURES(rows) features = rows
`endif

module cm_neurons
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_chess_weights_pkg::*;
  import cm_quad_pkg::*;
#(
    // Which eight of the perspective's neurons, and whose perspective.
    parameter int Column = 0,
    parameter bit Black = 1'b0,
    parameter int NetworkWidth = 32,
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire weight_write_t write_i,

    // From the row feeder; during a write, removed_i is its row.
    input wire neuron_feed_t feed_i,
    input wire row_t         removed_i,
    input wire row_t         added_i,

    // The first four neurons and the last, of twelve bits each, in the cycle after the rows are applied.
    output quad_t low_o,
    output quad_t high_o
);
  localparam int Leaders = pools_of(NetworkWidth) / 8;
  localparam int Bits = Column < Leaders ? 8 : PooledBits;
  localparam row_t View = Black ? Mirror : '0;

  typedef logic [7:0][Bits-1:0] word_t;

  (* no_rw_check, ram_style = "block" *) logic [8*Bits-1:0] features[1024];

  // Neurons that the first network does not fill are silent.
  if (NetworkWidth >= BuiltInWidth && Column < Leaders) begin : g_built_in
    initial `CM_FILL_FEATURES(BuiltInFeatures[Column]);
  end else if (NetworkWidth >= BuiltInWidth) begin : g_pooled
    initial `CM_FILL_FEATURES(BuiltInPooledFeatures[Column-Leaders]);
  end else if (NetworkWidth >= MediumWidth && Column < MediumWidth / 8) begin : g_medium
    initial `CM_FILL_FEATURES(MediumFeatures[Column]);
  end else if (NetworkWidth < MediumWidth && Column < NarrowWidth / 8) begin : g_narrow
    initial `CM_FILL_FEATURES(NarrowFeatures[Column]);
  end else begin : g_silent
    initial for (int row = 0; row < 1024; row++) features[row] = '0;
  end

  function automatic word_t as_held(logic [63:0] bytes);
    word_t word;
    for (int lane = 0; lane < 8; lane++) word[lane] = bytes[8*lane+:Bits];
    return word;
  endfunction

  // Both perspectives hold the same rows, and Black's only reads them mirrored.
  row_t first_address;
  word_t removed_q, added_q;
  assign first_address = write_i.features ? removed_i : removed_i ^ View;

  // A memory that `initial` fills may not be written in an always_ff.
  always @(posedge clk_i) begin
    if (write_i.features && write_i.column == 4'(Column)) features[first_address] <= as_held(write_i.word);
    else if (feed_i.read) removed_q <= features[first_address];
  end
  always_ff @(posedge clk_i) if (feed_i.read) added_q <= features[added_i^View];

  // With its sign bit inverted a weight is never negative, and differences stay the same.
  function automatic quad_t raised(logic [3:0][Bits-1:0] weights);
    return {16'(weights[3]), 16'(weights[2]), 16'(weights[1]), 16'(weights[0])} ^ {4{16'(2 ** (Bits - 1))}};
  endfunction

  function automatic quad_t followed(quad_t neurons, logic [3:0][Bits-1:0] added, logic [3:0][Bits-1:0] removed);
    return wrapped_sum(low_bits(neurons, 12), difference(raised(added), raised(removed), Bits), 12);
  endfunction

  // A stack of all plies would be too wide for block RAM, so these few are made of LUTs.
  localparam int Rows = neuron_rows(Searches);
  localparam int RowBits = $clog2(Rows);
  logic [63:0] lows[Rows], highs[Rows];
  initial for (int row = 0; row < Rows; row++) {lows[row], highs[row]} = '0;

  always @(posedge clk_i) begin : follow
    quad_t low, high;
    if (feed_i.applies) begin
      low  = followed(lows[feed_i.source[RowBits-1:0]], added_q[3:0], removed_q[3:0]);
      high = followed(highs[feed_i.source[RowBits-1:0]], added_q[7:4], removed_q[7:4]);
      lows[feed_i.target[RowBits-1:0]]  <= low;
      highs[feed_i.target[RowBits-1:0]] <= high;
      low_o  <= low;
      high_o <= high;
    end
  end
endmodule

`undef CM_FILL_FEATURES
`default_nettype wire
