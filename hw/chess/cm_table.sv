// The transposition table. Every node reads its entry on the chip, which is block RAM with a single
// port. With a memory behind it, that holds just the latest entries, and a node that is deep enough
// and finds too little there asks the memory.
`default_nettype none

module cm_table
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
  import cm_memory_pkg::*;
#(
    parameter int TableBits = 13
) (
    input wire logic clk_i,
    input wire logic rst_i,

    input wire beat_t      beat_i,
    input wire tunables_t  tunables_i,
    input wire ply_t       ply_i,
    input wire node_t      node_i,
    input wire logic       start_search_i,
    // The entries that this search has filled in the largest level.
    output logic [23:0]    filled_o,

    input wire logic                 clear_i,
    input wire logic [TableBits-1:0] clear_address_i,

    // From attack on: the node is a search's, and not its root.
    input  wire logic probes_i,
    // The key is read in attack, and the answer holds in pick.
    input  wire key_t early_key_i,
    input  wire logic picks_again_i,
    output logic      hit_o,
    output finding_t  finding_o,

    // In probe: the node must wait for the memory; or else, the memory has its entry. From the second
    // cycle, returns_i says that the evaluation alone ends the node, which then need not wait.
    input  wire logic returns_i,
    output logic      fetching_o,
    output logic      fetched_o,
    // In the last cycle of probe.
    output slot_t     slot_o,

    // Stores node_i, in finish, which must last until store_waits_o is low.
    input  wire logic store_i,
    output logic      store_waits_o,

    // See cm_table_memory.
    input  wire logic [4:0]   memory_bits_i,
    input  wire logic         new_epoch_i,
    output logic              scrubbing_o,
    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i
);
  localparam int TagShift = 18;
  // An entry of this search gives way only to one that is at most this much shallower.
  localparam depth_t DepthSlack = 7'sd3;

  if (TableBits < 8 || TableBits > TagShift) begin : g_bad_size
    $error("TableBits must be from 8 to 18");
  end

  (* no_rw_check, ram_style = "block" *) logic [$bits(table_entry_t)-1:0] entries[2**TableBits];

  table_entry_t fetched_q, entry_q, store_q, learned, answer;
  logic [TableBits-1:0] store_address_q, address;
  logic [2:0] age_q;
  logic storing_q;

  // What pick has settled for probe.
  slot_t slot_q;
  depth_t depth_q;
  logic parent_known_q, asks_q, evaluated_q;

  depth_t memory_depth;
  logic has_memory, uses_memory, answered, answer_hits;
  assign memory_depth = 7'(tunable(tunables_i, TunableMemoryDepth));
  assign uses_memory = has_memory && memory_depth != '0;

  // Mates are stored as seen from the entry's position, and used as seen from the root.
  function automatic score_t moved_mate(score_t score, score_t plies);
    return score >= MateBound ? score + plies : score <= -MateBound ? score - plies : score;
  endfunction

  function automatic logic is_current(table_entry_t entry);
    return (entry.at_least || entry.at_most) && entry.age == age_q;
  endfunction

  function automatic logic yields(table_entry_t entry, depth_t depth);
    return !is_current(entry) || signed'({1'b0, entry.depth}) - DepthSlack <= depth;
  endfunction

  assign address = storing_q ? store_address_q : early_key_i[TableBits-1:0];
  always_ff @(posedge clk_i) begin
    if (storing_q) entries[address] <= store_q;
    else if (beat_i.attack) fetched_q <= entries[address];
  end

  assign hit_o = entry_q.tag == node_i.key[35:TagShift] && (entry_q.at_least || entry_q.at_most);
  assign finding_o = '{
          hint: entry_q.hint,
          at_least: entry_q.at_least,
          at_most: entry_q.at_most,
          depth: entry_q.depth,
          mate: 16'(entry_q.score) >= MateBound || 16'(entry_q.score) <= -MateBound,
          score: moved_mate(16'(entry_q.score), -16'(ply_i))
      };
  assign learned = '{
          tag: node_i.key[35:TagShift],
          age: age_q,
          hint: node_i.hint,
          at_least: node_i.raised_alpha,
          at_most: node_i.best < node_i.beta,
          depth: node_i.depth[5:0],
          score: 15'(moved_mate(node_i.best, 16'(ply_i)))
      };

  // A child that will probably ask does so at once. node_i is still its parent.
  logic guesses;
  assign guesses = beat_i.attack && probes_i && uses_memory && node_i.depth > memory_depth &&
      (node_i.slot.known || widen(node_i.depth) > tunable(tunables_i, TunableMemoryBlindDepth) + 16'sd1);

  cm_table_memory u_memory (
      .clk_i, .rst_i, .new_epoch_i, .scrubbing_o, .to_memory_o, .from_memory_i, .store_waits_o,
      .bits_i(memory_bits_i),
      .present_o(has_memory),
      .next_node_i(beat_i.attack),
      .guess_i(guesses),
      .early_key_i,
      .key_i({node_i.key_extension, node_i.key}),
      .ask_i(beat_i.probe && asks_q),
      .answered_o(answered),
      .hit_o(answer_hits),
      .answer_o(answer),
      .store_i(store_i && node_i.slot.in_memory),
      .entry_i(learned)
  );

  // However early the answer comes, it counts only once the evaluation has had its say.
  logic wanted;
  assign wanted = asks_q && !(evaluated_q && returns_i);
  assign fetching_o = wanted && !(evaluated_q && answered);
  assign fetched_o = wanted && evaluated_q && answered && answer_hits;

  always_comb begin
    slot_o = slot_q;
    if (asks_q) begin
      slot_o.in_memory = yields(answer, depth_q);
      slot_o.fills = !is_current(answer);
    end
  end

  always_ff @(posedge clk_i) begin : probe
    logic deep, suffices;
    evaluated_q <= beat_i.probe;
    // The RAMs lie all over the chip, so their data get a cycle of their own.
    if (beat_i.sort) {entry_q, parent_known_q} <= {fetched_q, node_i.slot.known};
    if (beat_i.probe) {entry_q, entry_q.tag} <= {answer, node_i.key[35:TagShift]};

    if (beat_i.pick) begin
      deep = probes_i && uses_memory && node_i.depth >= memory_depth;
      // Such an entry went to the memory too, which therefore has nothing newer.
      suffices = hit_o && entry_q.depth >= memory_depth[5:0];
      asks_q <= deep && !suffices && !picks_again_i &&
          (parent_known_q || widen(node_i.depth) > tunable(tunables_i, TunableMemoryBlindDepth));
      depth_q <= node_i.depth;
      slot_q <= '{
          on_chip: probes_i && (uses_memory || hit_o || yields(entry_q, node_i.depth)),
          in_memory: deep,
          fills: uses_memory ? deep && !((suffices || picks_again_i) && is_current(entry_q)) :
              probes_i && !is_current(entry_q),
          known: hit_o || !probes_i
      };
    end
  end

  always_ff @(posedge clk_i) begin
    storing_q <= clear_i || store_i && node_i.slot.on_chip;
    if (clear_i) begin
      {store_address_q, store_q} <= {clear_address_i, table_entry_t'('0)};
      age_q <= '0;
    end else if (beat_i.finish) begin
      {store_address_q, store_q} <= {node_i.key[TableBits-1:0], learned};
      if (store_i && !store_waits_o && node_i.slot.fills) filled_o <= filled_o + 24'd1;
    end else if (start_search_i) begin
      age_q <= age_q + 3'd1;
      filled_o <= '0;
    end
  end

  always_ff @(posedge clk_i) if (!rst_i && beat_i.pick && picks_again_i) assert (hit_o);
endmodule

`default_nettype wire
