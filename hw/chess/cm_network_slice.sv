// Eight hidden neurons of one perspective, with their weights: four block RAMs, eight multipliers,
// and a three-level adder tree.
`default_nettype none

module cm_network_slice
  import cm_chess_pkg::*;
  import cm_chess_weights_pkg::*;
#(
    // Which eight of the perspective's neurons, and whose perspective.
    parameter int Column = 0,
    parameter bit Black = 1'b0,
    parameter int NetworkWidth = 32
) (
    input wire logic clk_i,

    input wire weight_write_t write_i,

    // From the row feeder; during a write, removed_i is its row.
    input wire logic clear_i,
    input wire logic read_i,
    input wire row_t removed_i,
    input wire row_t added_i,
    input wire logic apply_i,

    // Three cycles in a row; the neurons are read in the second.
    input wire logic       choose_i,
    input wire logic [3:0] slot_i,
    input wire logic       multiply_i,
    input wire logic       add_i,

    output logic signed [17:0] sum_o
);
  localparam int Columns = NetworkWidth / 8;
  localparam int OutputColumn = Black ? Columns + Column : Column;
  localparam row_t View = Black ? Mirror : '0;

  (* no_rw_check, ram_style = "block" *) logic [63:0] features[1024];
  (* no_rw_check *) logic [63:0] outputs[16];

  // The core starts with the widest network that fits it, and neurons to spare are silent.
  if (NetworkWidth >= BuiltInWidth && Column < BuiltInWidth / 8) begin : g_built_in
    initial features = BuiltInFeatures[Column];
    initial outputs = BuiltInOutputs[Black?BuiltInWidth/8+Column : Column];
  end else if (NetworkWidth < BuiltInWidth && Column < NarrowWidth / 8) begin : g_narrow
    initial features = NarrowFeatures[Column];
    initial outputs = NarrowOutputs[Black?NarrowWidth/8+Column : Column];
  end else begin : g_silent
    initial for (int row = 0; row < 1024; row++) features[row] = '0;
    initial for (int slot = 0; slot < 16; slot++) outputs[slot] = '0;
  end

  logic [7:0][7:0] removed_q, added_q, weights_q;
  logic [7:0][11:0] neurons_q;
  logic [7:0][15:0] products_q;

  // Both perspectives hold the same rows, and Black's only reads them mirrored.
  row_t first_address;
  assign first_address = write_i.features ? removed_i : removed_i ^ View;

  always_ff @(posedge clk_i) begin
    if (write_i.features && write_i.column == 4'(Column)) features[first_address] <= write_i.word;
    else if (read_i) removed_q <= features[first_address];
  end
  always_ff @(posedge clk_i) if (read_i) added_q <= features[added_i^View];

  always_ff @(posedge clk_i) begin
    if (write_i.outputs && write_i.column == 4'(OutputColumn)) outputs[write_i.row[3:0]] <= write_i.word;
    if (choose_i) weights_q <= outputs[slot_i];
  end

  function automatic logic signed [7:0] activation(logic [11:0] neuron);
    return neuron[11] ? 8'sd0 : neuron[10:7] != '0 ? 8'sd127 : {1'b0, neuron[6:0]};
  endfunction

  always_ff @(posedge clk_i) begin : lanes
    logic signed [8:0] change;
    logic signed [15:0] pairs[4];
    logic signed [16:0] low, high;
    if (clear_i) begin
      neurons_q <= '0;
    end else if (apply_i) begin
      for (int lane = 0; lane < 8; lane++) begin
        change = 9'(signed'(added_q[lane])) - 9'(signed'(removed_q[lane]));
        neurons_q[lane] <= neurons_q[lane] + 12'(change);
      end
    end
    if (multiply_i) begin
      for (int lane = 0; lane < 8; lane++) begin
        products_q[lane] <= activation(neurons_q[lane]) * signed'(weights_q[lane]);
      end
    end
    if (add_i) begin
      for (int pair = 0; pair < 4; pair++) begin
        pairs[pair] = 16'(signed'(products_q[2*pair][14:0])) + 16'(signed'(products_q[2*pair+1][14:0]));
      end
      low  = 17'(pairs[0]) + 17'(pairs[1]);
      high = 17'(pairs[2]) + 17'(pairs[3]);
      sum_o <= 18'(low) + 18'(high);
    end
  end
endmodule

`default_nettype wire
