// The table's second level, behind the memory port. Reads and stores go out in the order in which they
// come, so the memory's timing changes no answer.
//
// An entry counts only in the epoch that wrote it, and clearing the table starts the next. Each new
// epoch also scrubs its own 1,024th of the memory, so an entry is gone before its epoch comes again.
`default_nettype none

module cm_table_memory
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_search_pkg::*;
  import cm_memory_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,
    input wire logic rst_i,

    output to_memory_t        to_memory_o,
    input  wire from_memory_t from_memory_i,

    // At most 2**bits_i entries are used. The rest follows it by a cycle.
    input  wire logic [4:0] bits_i,
    output logic            present_o,

    // Between searches, while busy_o is low. That rises in the next cycle.
    input  wire logic new_epoch_i,
    output logic      busy_o,

    // One a cycle at most, and none in the cycle after crowded_o. The key has its extension. The
    // entry's tag is not used.
    input  wire logic         read_i,
    input  wire logic         store_i,
    input  wire logic [39:0]  key_i,
    input  wire table_entry_t entry_i,
    output logic              crowded_o,

    // The oldest answer may be taken in the cycle after answered_o. One of another epoch is empty.
    output logic         answered_o,
    input  wire logic    take_i,
    output table_entry_t answer_o
);
  localparam int EpochBits = 10;
  // One search has one read open, and its stores are far apart.
  localparam int QueueBits = Searches == 1 ? 1 : 3;

  typedef struct packed {
    logic [EpochBits-1:0] epoch;
    table_entry_t         entry;
  } word_t;

  typedef struct packed {
    logic            write;
    memory_address_t address;
    table_entry_t    entry;
  } access_t;

  memory_address_t mask_q;
  logic [EpochBits-1:0] epoch_q;
  logic [MaxMemoryBits-EpochBits-1:0] scrub_q;
  logic scrubs_q;
  // Reads that have gone to the port, and are not yet answered. It allows three.
  logic [1:0] reads_q;

  function automatic memory_address_t below(logic [4:0] bits);
    return ~('1 << bits);
  endfunction

  access_t coming, queued, going;
  word_t arrived;
  logic [QueueBits:0] accesses, answers;
  logic comes, waits, free, goes;

  always_comb begin
    coming = '{write: store_i, address: key_i[MaxMemoryBits-1:0], entry: entry_i};
    coming.entry.tag = key_i[39:MaxMemoryBits];
    arrived = from_memory_i.data;
    if (arrived.epoch != epoch_q) {arrived.entry.at_least, arrived.entry.at_most} = '0;
  end

  assign comes = read_i || store_i;
  assign waits = accesses != '0;
  assign going = waits ? queued : coming;
  // Without a look at ready, which comes from far away.
  assign free = !to_memory_o.valid;
  assign goes = (waits || comes) && free && reads_q != '1;
  assign crowded_o = accesses >= (QueueBits + 1)'(2 ** QueueBits - 1);
  assign answered_o = answers != '0 || from_memory_i.valid;
  assign present_o = mask_q[0];

  cm_queue #(.Width($bits(access_t)), .AddressBits(QueueBits)) u_accesses (
      .clk_i, .rst_i,
      .push_i(comes && (waits || !goes)),
      .word_i(coming),
      .pop_i(waits && goes),
      .word_o(queued),
      .count_o(accesses)
  );

  cm_queue #(.Width($bits(table_entry_t)), .AddressBits(QueueBits)) u_answers (
      .clk_i, .rst_i,
      .push_i(from_memory_i.valid),
      .word_i(arrived.entry),
      .pop_i(take_i),
      .word_o(answer_o),
      .count_o(answers)
  );

  always_ff @(posedge clk_i) begin : port
    busy_o  <= new_epoch_i || scrubs_q || waits;
    mask_q  <= below(bits_i) & below(from_memory_i.bits);
    reads_q <= reads_q + 2'(goes && !going.write) - 2'(from_memory_i.valid);

    if (from_memory_i.ready) to_memory_o.valid <= 1'b0;
    if (goes) begin
      to_memory_o <= '{valid: 1'b1, write: going.write, address: mask_q & going.address, data: {epoch_q, going.entry}};
    end else if (scrubs_q && free) begin
      // Neighbours in turn, which an SDRAM can overlap.
      {to_memory_o.valid, to_memory_o.write, to_memory_o.data[15:0]} <= {2'b11, 16'd0};
      to_memory_o.address <= {scrub_q[$bits(scrub_q)-1:2], epoch_q, scrub_q[1:0]};
      scrub_q  <= scrub_q - 1'b1;
      scrubs_q <= scrub_q != '0;
    end

    if (new_epoch_i) begin
      epoch_q  <= epoch_q + 1'b1;
      scrub_q  <= $bits(scrub_q)'(below(from_memory_i.bits) >> EpochBits);
      scrubs_q <= from_memory_i.bits != '0;
    end
    if (rst_i) {to_memory_o.valid, reads_q, epoch_q, scrubs_q} <= '0;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      assert (from_memory_i.bits == '0 || int'(from_memory_i.bits) inside {[MinMemoryBits : MaxMemoryBits]});
      assert (!from_memory_i.valid || reads_q != '0);
      assert ($onehot0({read_i, store_i, scrubs_q}));
      // A store takes its epoch and its mask as it goes out.
      if (new_epoch_i) assert (!scrubs_q && !waits);
    end
  end
endmodule

`default_nettype wire
