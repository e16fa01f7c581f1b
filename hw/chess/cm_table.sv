// The transposition table. Every node reads its entry on the chip, which is block RAM with a single
// port. With a memory behind it, that holds just the latest entries, and a node that is deep enough
// and finds too little there asks the memory.
`default_nettype none

module cm_table
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
  import cm_memory_pkg::*;
#(
    parameter int TableBits = 13,
    parameter int Searches = 1
) (
    input wire logic clk_i,
    input wire logic rst_i,

    input wire beats_t    turn_i,
    input wire beats_t    beat_i,
    input wire tunables_t tunables_i,
    input wire logic      searching_i,
    input wire logic      start_search_i,
    // The entries that this search has filled in the largest level.
    output logic [23:0]   filled_o,

    input wire logic                 clear_i,
    input wire logic [TableBits-1:0] clear_address_i,

    // The child's key in attack; and in sort and pick, with its lap.
    input  wire key_t   early_key_i,
    input  wire keys_t  keys_i,
    input  wire lap_t   sort_i,
    // In pick: the child's depth, its parent's slot_t.known, and its own entry.
    input  wire depth_t depth_i,
    input  wire logic   parent_known_i,
    output logic        hit_o,
    output finding_t    finding_o,
    // In probe and decide.
    output slot_t       slot_o,
    output logic        asks_o,
    // In leave: the child does ask. Its answer is needed in sort, two laps later.
    input  wire logic   read_i,
    input  wire logic   fetches_next_i,
    output logic        hold_o,

    // In finish: the node is stored. It reaches the chip in the next beat, before its search's next probe.
    input wire logic  store_i,
    input wire node_t node_i,
    input wire ply_t  ply_i,
    input wire keys_t node_keys_i,

    // See cm_table_memory.
    input  wire logic [4:0]   memory_bits_i,
    input  wire logic         new_epoch_i,
    output logic              memory_busy_o,
    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i
);
  localparam int TagShift = 18;
  // An entry of this search gives way only to one that is at most this much shallower.
  localparam depth_t DepthSlack = 7'sd3;

  if (TableBits < 8 || TableBits > TagShift) begin : g_bad_size
    $error("TableBits must be from 8 to 18");
  end

  table_entry_t probed, entry_q, store_q, learned, answer;
  logic [TableBits-1:0] store_address_q, address;
  logic [2:0] age_q;
  logic clearing_q, storing_q, fills_q, writes;
  // The child's key, on its way to the memory.
  logic [39:0] probe_key_q, leave_key_q;

  depth_t memory_depth;
  logic has_memory, uses_memory;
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

  assign writes = clearing_q || turn_i.make && storing_q;
  assign address = clearing_q || turn_i.make ? store_address_q : early_key_i[TableBits-1:0];

  // In three memories, since Vivado takes no variable of more than a million bits.
  localparam int PartBits = $bits(table_entry_t) / 3;
  for (genvar part = 0; part < 3; part++) begin : g_part
    (* no_rw_check, ram_style = "block" *) logic [PartBits-1:0] entries[2**TableBits];
    logic [PartBits-1:0] read_q;
    always_ff @(posedge clk_i) begin
      if (writes) entries[address] <= store_q[PartBits*part+:PartBits];
      else if (beat_i.attack) read_q <= entries[address];
    end
    assign probed[PartBits*part+:PartBits] = read_q;
  end

  logic probes, fetches;
  assign probes = searching_i && sort_i.todo != TaskStay;
  assign fetches = sort_i.todo == TaskFetch;
  assign hit_o = probes && entry_q.tag == keys_i.key[35:TagShift] && (entry_q.at_least || entry_q.at_most);
  assign finding_o = '{
          hint: entry_q.hint,
          at_least: entry_q.at_least,
          at_most: entry_q.at_most,
          depth: entry_q.depth,
          mate: 16'(entry_q.score) >= MateBound || 16'(entry_q.score) <= -MateBound,
          score: moved_mate(16'(entry_q.score), -16'(sort_i.target))
      };
  assign learned = '{
          tag: node_keys_i.key[35:TagShift],
          age: age_q,
          hint: node_i.hint,
          at_least: node_i.raised_alpha,
          at_most: node_i.best < node_i.beta,
          depth: node_i.depth[5:0],
          score: 15'(moved_mate(node_i.best, 16'(ply_i)))
      };

  logic crowded, answered;
  assign hold_o = crowded || fetches_next_i && !answered;

  cm_table_memory #(.Searches(Searches)) u_memory (
      .clk_i, .rst_i, .new_epoch_i, .to_memory_o, .from_memory_i, .read_i,
      .busy_o(memory_busy_o),
      .bits_i(memory_bits_i),
      .present_o(has_memory),
      .store_i(store_i && node_i.slot.in_memory),
      .key_i(turn_i.finish ? {node_keys_i.extension, node_keys_i.key} : leave_key_q),
      .entry_i(learned),
      .crowded_o(crowded),
      .answered_o(answered),
      .take_i(beat_i.sort && fetches),
      .answer_o(answer)
  );

  table_entry_t answer_q;
  logic answer_hits_q;

  always_ff @(posedge clk_i) begin : probe
    logic answer_hits, deep, suffices;
    // The RAMs lie all over the chip, so their data get a cycle of their own.
    if (beat_i.sort) begin
      answer_hits = answer.tag == {keys_i.extension, keys_i.key[35:MaxMemoryBits]} && (answer.at_least || answer.at_most);
      {answer_q, answer_hits_q} <= {answer, answer_hits};
      entry_q <= probed;
      if (fetches && answer_hits) begin
        entry_q <= answer;
        entry_q.tag <= keys_i.key[35:TagShift];
      end
    end

    if (beat_i.pick) begin
      deep = probes && uses_memory && depth_i >= memory_depth;
      // Such an entry went to the memory too, which therefore has little that is newer.
      suffices = hit_o && entry_q.depth >= memory_depth[5:0];
      asks_o <= deep && !suffices && !fetches &&
          (parent_known_i || widen(depth_i) > tunable(tunables_i, TunableMemoryBlindDepth));
      slot_o <= '{
          on_chip: probes && (uses_memory || hit_o || yields(entry_q, depth_i)),
          in_memory: fetches ? answer_hits_q || yields(answer_q, depth_i) : deep,
          fills: fetches ? !is_current(answer_q) :
              uses_memory ? deep && !(suffices && is_current(entry_q)) : probes && !is_current(entry_q),
          known: hit_o && entry_q.depth >= 6'(tunable(tunables_i, TunableMemoryParentDepth)) || !probes
      };
      probe_key_q <= {keys_i.extension, keys_i.key};
    end
    if (beat_i.decide) leave_key_q <= probe_key_q;
  end

  always_ff @(posedge clk_i) begin
    clearing_q <= clear_i;
    if (turn_i.finish) {storing_q, fills_q} <= {store_i && node_i.slot.on_chip, store_i && node_i.slot.fills};
    if (turn_i.make && fills_q) filled_o <= filled_o + 24'd1;
    if (clear_i) begin
      {store_address_q, store_q} <= {clear_address_i, table_entry_t'('0)};
      age_q <= '0;
    end else if (turn_i.finish) begin
      {store_address_q, store_q} <= {node_keys_i.key[TableBits-1:0], learned};
    end else if (start_search_i) begin
      age_q <= age_q + 3'd1;
      filled_o <= '0;
    end
  end

  always_ff @(posedge clk_i) if (!rst_i && beat_i.pick && fetches && answer_hits_q) assert (hit_o);
endmodule

`default_nettype wire
