// The transposition table: one entry at each index, in block RAM with a single port.
`default_nettype none

module cm_table
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
#(
    parameter int TableBits = 15
) (
    input wire logic clk_i,

    input wire beat_t beat_i,
    input wire ply_t  ply_i,
    input wire node_t node_i,
    input wire logic  start_search_i,

    input wire logic                 clear_i,
    input wire logic [TableBits-1:0] clear_address_i,

    // The key is read in attack, and the answer holds in pick.
    input  wire key_t early_key_i,
    output logic      hit_o,
    output finding_t  finding_o,
    // Whether this node may overwrite the slot, settled now to spare a second read when it ends.
    output logic      yields_o,

    // Stores node_i, in finish.
    input wire logic store_i
);
  localparam int TagShift = 18;
  // An entry of this search gives way only to one that is at most this much shallower.
  localparam depth_t DepthSlack = 7'sd3;

  if (TableBits < 8 || TableBits > TagShift) begin : g_bad_size
    $error("TableBits must be from 8 to 18");
  end

  typedef struct packed {
    logic [17:0]        tag;
    logic [2:0]         age;
    hint_t              hint;
    logic               at_least;
    logic               at_most;
    logic [5:0]         depth;
    logic signed [14:0] score;
  } entry_t;

  (* no_rw_check, ram_style = "block" *) logic [$bits(entry_t)-1:0] entries[2**TableBits];

  entry_t fetched_q, entry_q, store_q;
  logic [TableBits-1:0] store_address_q, address;
  logic [2:0] age_q;
  logic storing_q;

  // Mates are stored as seen from the entry's position, and used as seen from the root.
  function automatic score_t moved_mate(score_t score, score_t plies);
    return score >= MateBound ? score + plies : score <= -MateBound ? score - plies : score;
  endfunction

  assign address = storing_q ? store_address_q : early_key_i[TableBits-1:0];
  always_ff @(posedge clk_i) begin
    if (storing_q) entries[address] <= store_q;
    else if (beat_i.attack) fetched_q <= entries[address];
  end

  assign hit_o = entry_q.tag == node_i.key[35:TagShift] && (entry_q.at_least || entry_q.at_most);
  assign yields_o = hit_o || entry_q.age != age_q ||
      signed'({1'b0, entry_q.depth}) - DepthSlack <= node_i.depth;
  assign finding_o = '{
          hint: entry_q.hint,
          at_least: entry_q.at_least,
          at_most: entry_q.at_most,
          depth: entry_q.depth,
          score: moved_mate(16'(entry_q.score), -16'(ply_i))
      };

  always_ff @(posedge clk_i) begin
    // The RAMs lie all over the chip, so their data get a cycle of their own.
    entry_q   <= fetched_q;
    storing_q <= clear_i || store_i && node_i.may_store;
    if (clear_i) begin
      store_address_q <= clear_address_i;
      store_q <= '0;
      age_q <= '0;
    end else if (beat_i.finish) begin
      store_address_q <= node_i.key[TableBits-1:0];
      store_q <= '{
          tag: node_i.key[35:TagShift],
          age: age_q,
          hint: node_i.hint,
          at_least: node_i.raised_alpha,
          at_most: node_i.best < node_i.beta,
          depth: node_i.depth[5:0],
          score: 15'(moved_mate(node_i.best, 16'(ply_i)))
      };
    end else if (start_search_i) begin
      age_q <= age_q + 3'd1;
    end
  end
endmodule

`default_nettype wire
