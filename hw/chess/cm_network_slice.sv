// Eight pools of one perspective, each with a multiplier. A pool is one neuron, or four whose
// activations are added first.
`default_nettype none

module cm_network_slice
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_chess_weights_pkg::*;
  import cm_quad_pkg::*;
#(
    // Which eight of the perspective's pools, and whose perspective.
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

    // Two cycles in a row; the neurons are read in the second.
    input wire logic       choose_i,
    input wire logic [3:0] slot_i,
    input wire logic       multiply_i,

    output logic [7:0][16:0] products_o
);
  localparam int Columns = pools_of(NetworkWidth) / 8;
  localparam int PoolSize = NetworkWidth / pools_of(NetworkWidth);
  localparam int OutputColumn = Black ? Columns + Column : Column;

  for (genvar member = 0; member < 4; member++) begin : g_members
    quad_t low, high;
    if (member < PoolSize) begin : g_present
      cm_neurons #(
          .Column(Column + member * Columns), .Black(Black), .NetworkWidth(NetworkWidth), .Searches(Searches)
      ) u_neurons (
          .*, .low_o(low), .high_o(high)
      );
    end else begin : g_absent
      assign {low, high} = '0;
    end
  end

  (* no_rw_check *) logic [63:0] outputs[16];
  logic [7:0][7:0] weights_q;

  if (NetworkWidth >= BuiltInWidth) begin : g_built_in
    initial outputs = BuiltInOutputs[OutputColumn];
  end else if (NetworkWidth >= MediumWidth && Column < MediumWidth / 8) begin : g_medium
    initial outputs = MediumOutputs[Black?MediumWidth/8+Column : Column];
  end else if (NetworkWidth < MediumWidth && Column < NarrowWidth / 8) begin : g_narrow
    initial outputs = NarrowOutputs[Black?NarrowWidth/8+Column : Column];
  end else begin : g_silent
    initial for (int slot = 0; slot < 16; slot++) outputs[slot] = '0;
  end

  // A memory that `initial` fills may not be written in an always_ff.
  always @(posedge clk_i) begin
    if (write_i.outputs && write_i.column == 4'(OutputColumn)) outputs[write_i.row[3:0]] <= write_i.word;
    if (choose_i) weights_q <= outputs[slot_i];
  end

  function automatic quad_t pooled(quad_t first, quad_t second, quad_t third, quad_t fourth);
    return wrapped_sum(
        wrapped_sum(activation(first), activation(second), 8), wrapped_sum(activation(third), activation(fourth), 8), 9
    );
  endfunction

  always_ff @(posedge clk_i) begin : multiply
    logic [7:0][15:0] pools;
    if (multiply_i) begin
      pools[3:0] = pooled(g_members[0].low, g_members[1].low, g_members[2].low, g_members[3].low);
      pools[7:4] = pooled(g_members[0].high, g_members[1].high, g_members[2].high, g_members[3].high);
      for (int pool = 0; pool < 8; pool++) products_o[pool] <= 17'(signed'(pools[pool])) * 17'(signed'(weights_q[pool]));
    end
  end
endmodule

`default_nettype wire
