// The table's second level, behind the memory port. Stores are posted, and reads follow them in
// order, so the memory's timing changes no answer.
//
// An entry counts only in the epoch that wrote it, and clearing the table starts the next. Each new
// epoch also scrubs its own 1,024th of the memory, so an entry is gone before its epoch comes again.
`default_nettype none

module cm_table_memory
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
  import cm_memory_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i,

    // At most 2**bits_i entries are used. The rest follows it by a cycle.
    input  wire logic [4:0] bits_i,
    output logic            present_o,

    // Between searches. scrubbing_o rises in the next cycle.
    input  wire logic new_epoch_i,
    output logic      scrubbing_o,

    // A node begins. With guess_i its entry is read at once, if the port is free.
    input  wire logic        next_node_i,
    input  wire logic        guess_i,
    input  wire key_t        early_key_i,
    // The node's key, with its extension, for all that follows.
    input  wire logic [39:0] key_i,

    // While the node asks, answered_o rises sooner or later, and it holds with the answer until the
    // next node begins. An entry of another epoch is empty.
    input  wire logic    ask_i,
    output logic         answered_o,
    output logic         hit_o,
    output table_entry_t answer_o,

    // It is taken in a cycle without store_waits_o. Its tag is not used.
    input  wire logic         store_i,
    input  wire table_entry_t entry_i,
    output logic              store_waits_o
);
  localparam int EpochBits = 10;

  typedef struct packed {
    logic [EpochBits-1:0] epoch;
    table_entry_t         entry;
  } word_t;

  memory_address_t mask_q;
  logic [EpochBits-1:0] epoch_q;
  logic [MaxMemoryBits-EpochBits-1:0] scrub_q;
  // Reads that are not yet answered. Only the last can be this node's.
  logic [1:0] reads_q;
  logic asked_q, answered_q;
  word_t word, word_q;

  function automatic memory_address_t below(logic [4:0] bits);
    return ~('1 << bits);
  endfunction

  logic free, reads, arrives;
  // Without a look at ready, which comes from far away.
  assign free = !to_memory_o.valid;
  assign reads = (guess_i || ask_i && !asked_q) && free && reads_q != '1;
  assign store_waits_o = store_i && !free;

  assign arrives = from_memory_i.valid && asked_q && reads_q == 2'd1;
  assign answered_o = answered_q || arrives;
  assign word = answered_q ? word_q : from_memory_i.data;
  assign hit_o = answer_o.tag == key_i[39:MaxMemoryBits] && (answer_o.at_least || answer_o.at_most);

  always_comb begin
    answer_o = word.entry;
    if (word.epoch != epoch_q) {answer_o.at_least, answer_o.at_most} = '0;
  end

  always_ff @(posedge clk_i) begin : port
    word_t stored;
    mask_q <= below(bits_i) & below(from_memory_i.bits);
    reads_q <= reads_q + 2'(reads) - 2'(from_memory_i.valid);
    asked_q <= reads || asked_q && !next_node_i;
    answered_q <= answered_o && !next_node_i;
    if (arrives) word_q <= from_memory_i.data;

    if (from_memory_i.ready) to_memory_o.valid <= 1'b0;
    if (free) begin
      stored = {epoch_q, entry_i};
      stored.entry.tag = key_i[39:MaxMemoryBits];
      to_memory_o <= '{
          valid: reads || store_i || scrubbing_o,
          write: store_i || scrubbing_o,
          address: mask_q & (next_node_i ? early_key_i[MaxMemoryBits-1:0] : key_i[MaxMemoryBits-1:0]),
          data: stored
      };
      if (scrubbing_o) begin
        // Neighbours in turn, which an SDRAM can overlap.
        to_memory_o.address <= {scrub_q[$bits(scrub_q)-1:2], epoch_q, scrub_q[1:0]};
        to_memory_o.data[15:0] <= '0;
        scrub_q <= scrub_q - 1'b1;
        scrubbing_o <= scrub_q != '0;
      end
    end

    if (new_epoch_i) begin
      epoch_q <= epoch_q + 1'b1;
      scrub_q <= $bits(scrub_q)'(below(from_memory_i.bits) >> EpochBits);
      scrubbing_o <= from_memory_i.bits != '0;
    end
    if (rst_i) {to_memory_o.valid, reads_q, asked_q, answered_q, epoch_q, scrubbing_o} <= '0;
  end

  assign present_o = mask_q[0];

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      assert (from_memory_i.bits == '0 || int'(from_memory_i.bits) inside {[MinMemoryBits : MaxMemoryBits]});
      assert (!from_memory_i.valid || reads_q != '0);
      assert ($onehot0({reads, store_i, scrubbing_o}));
    end
  end
endmodule

`default_nettype wire
