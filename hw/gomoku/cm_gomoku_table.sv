// The transposition table. An entry gives way to its own position, to a search at least as deep,
// and to any later search.
`default_nettype none

module cm_gomoku_table
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
#(
    parameter int TableBits = 12
) (
    input  wire logic                 clk_i,
    input  wire logic                 clear_i,
    input  wire logic [TableBits-1:0] sweep_i,
    input  wire logic                 new_search_i,

    // The key must have stood for a cycle before a store or the probe that counts, and two after a store.
    // Bits between the address and the check are spare.
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire logic [31:0]          key_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire logic [5:0]           ply_i,

    // entry_o follows a cycle after probe_i, and holds.
    input  wire logic                 probe_i,
    output entry_t                    entry_o,

    input  wire logic                 store_i,
    input  wire entry_t               entry_i
);
  if (TableBits < 4 || TableBits > 14) begin : g_check
    $error("TableBits must be from 4 to 14");
  end

  typedef struct packed {
    logic [16:0] check;
    logic [1:0]  age;
    slot_t       best;
    logic [14:0] score;
    logic [7:0]  depth;
    logic        lower;
    logic        upper;
  } word_t;

  (* no_rw_check *) logic [$bits(word_t)-1:0] words[2**TableBits];
  word_t word_q;
  logic [1:0] age_q;
  logic same;
  assign same = word_q.check == key_i[31:15];

  // A win is stored as plies from its node, and used as plies from the root.
  function automatic score_t further(score_t score, score_t plies);
    return score + (score >= WinBound ? -plies : score <= -WinBound ? plies : 16'sd0);
  endfunction

  always_ff @(posedge clk_i) begin
    word_q <= words[key_i[TableBits-1:0]];
    if (new_search_i) age_q <= age_q + 1;
    if (clear_i) age_q <= '0;

    if (probe_i) begin
      automatic logic found = same && (word_q.lower || word_q.upper);
      entry_o.best <= found ? word_q.best : NoSlot;
      entry_o.score <= further(16'($signed(word_q.score)), 16'(ply_i));
      entry_o.depth <= word_q.depth;
      entry_o.lower <= found && word_q.lower;
      entry_o.upper <= found && word_q.upper;
    end

    if (clear_i || store_i && (same || word_q.age != age_q || entry_i.depth >= word_q.depth)) begin
      automatic word_t word = {
        key_i[31:15],
        age_q,
        entry_i.best,
        15'(further(entry_i.score, -16'(ply_i))),
        entry_i.depth,
        entry_i.lower,
        entry_i.upper
      };
      // An entry with no bound is never found, and with no depth it gives way to any other.
      if (clear_i) {word.depth, word.lower, word.upper} = '0;
      words[clear_i ? sweep_i : key_i[TableBits-1:0]] <= word;
    end
  end
endmodule

`default_nettype wire
