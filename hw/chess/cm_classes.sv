// The history classes of each search and side. All 768 bits of one are read at once, so they lie in RAMs
// made of LUTs. Those take a rank of a role at a time, and a copy in block RAM supplies its other files.
`default_nettype none

module cm_classes
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,
    // Only cycles with running_i count below.
    input wire logic running_i,

    input wire logic       clear_i,
    input wire logic [8:0] clear_address_i,

    // A pair changes its class, which comes a cycle later and is written in the cycle after that.
    // Changes of one side are three cycles apart or more.
    input wire logic       changes_i,
    input wire search_t    search_i,
    input wire logic       black_i,
    input wire pair_t      pair_i,
    input wire logic [1:0] class_i,

    // From the cycle after views_i.
    input wire logic    views_i,
    input wire search_t view_search_i,
    input wire logic    view_black_i,
    output classes_t    classes_o
);
  localparam int SideBits = 1 + $clog2(Searches);

  typedef logic [SideBits-1:0] side_t;

  typedef struct packed {
    side_t      side;
    logic [2:0] role;
    logic [2:0] rank;
  } line_t;

  typedef struct packed {
    rank_t high;
    rank_t low;
  } files_t;

  line_t line, changing_q, writing_q;
  files_t old, files_q;
  logic [2:0] file_q;
  logic changes_q, writes_q, writes;

  assign line = {side_t'({search_i, black_i}), pair_i.role, pair_i.to[5:3]};
  assign writes = running_i && writes_q;

  cm_ram #(.Width($bits(files_t)), .AddressBits($bits(line_t))) u_lines (
      .clk_i,
      .write_i(writes),
      .write_address_i(writing_q),
      .write_data_i(files_q),
      .read_i(changes_i),
      .read_address_i(line),
      .read_data_o(old)
  );

  always_ff @(posedge clk_i) begin
    if (running_i) {changes_q, writes_q} <= {changes_i, changes_q || clear_i};
    if (changes_i) {changing_q, file_q} <= {line, pair_i.to[2:0]};
    if (running_i && changes_q) begin
      {writing_q, files_q} <= {changing_q, old};
      {files_q.high[file_q], files_q.low[file_q]} <= class_i;
    end
    if (clear_i) {writing_q, files_q.high, files_q.low} <= {line_t'(clear_address_i), 8'h00, 8'hff};
    if (changes_i) assert (!(changes_q && line == changing_q) && !(writes && line == writing_q));
  end

  for (genvar index = 0; index < 6; index++) begin : g_roles
    plane_t highs[2**SideBits], lows[2**SideBits];

    always_ff @(posedge clk_i) begin
      if (writes && writing_q.role == 3'(index + 1)) begin
        // Rank by rank, so that synthesis finds each one's enable.
        for (int rank = 0; rank < 8; rank++) begin
          if (writing_q.rank == 3'(rank)) begin
            highs[writing_q.side][8*rank+:8] <= files_q.high;
            lows[writing_q.side][8*rank+:8]  <= files_q.low;
          end
        end
      end
      if (views_i) begin
        classes_o.high[index] <= highs[side_t'({view_search_i, view_black_i})];
        classes_o.low[index]  <= lows[side_t'({view_search_i, view_black_i})];
      end
    end
  end
endmodule

`default_nettype wire
