// The positions' hash keys, kept up to date from the row feeder.
`default_nettype none

module cm_keys
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_chess_tables_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire beats_t    turn_i,
    input wire feed_t     feed_i,
    input wire shelving_t shelving_i,
    // The child's, in attack and sort.
    input wire state_t    state_i,
    // In probe: the current node's place on the stack.
    input wire place_t    current_i,

    // The child's. In attack they come straight from the ROM, so that tables can be read in that cycle.
    output keys_t early_o,
    // In sort and pick, and while idle.
    output keys_t keys_o,
    // The current node's, in leave and finish.
    output keys_t current_o
);
  // The pawns' short key follows from the others.
  typedef struct packed {
    logic [Groups-1:1][GroupKeyBits-1:0] officers;
    key_extension_t                      extension;
    key_t                                pieces;
  } sums_t;

  // The bits of a state that count in a key.
  localparam int StateBits = 9;

  (* no_rw_check, ram_style = "block" *) key_t row_keys[1024];
  initial row_keys = RowKeys;
  // A ROM of its own, which a core with no memory sheds.
  (* no_rw_check, ram_style = "block" *) key_extension_t row_extensions[1024];
  initial row_extensions = RowKeyExtensions;

  key_t removed_q, added_q;
  key_extension_t removed_extension_q, added_extension_q;
  logic [Groups-1:0] removed_group_q, added_group_q;

  function automatic logic [Groups-1:0] group_of(row_t row);
    return row.role == RolePawn ? 3'b001 : {row.black, !row.black, 1'b0};
  endfunction

  always_ff @(posedge clk_i) if (feed_i.read) removed_q <= row_keys[feed_i.removed];
  always_ff @(posedge clk_i) if (feed_i.read) added_q <= row_keys[feed_i.added];
  always_ff @(posedge clk_i) if (feed_i.read) removed_extension_q <= row_extensions[feed_i.removed];
  always_ff @(posedge clk_i) if (feed_i.read) added_extension_q <= row_extensions[feed_i.added];
  always_ff @(posedge clk_i) begin
    if (feed_i.read) {removed_group_q, added_group_q} <= {group_of(feed_i.removed), group_of(feed_i.added)};
  end

  function automatic keys_t keys_of(sums_t sums, logic [StateBits-1:0] state);
    // Castling and en passant touch only the top bits, so they never move a table's index.
    return '{
        black: state[0],
        groups: {sums.officers, sums.pieces[GroupKeyBits-1:0] ^ sums.officers[1] ^ sums.officers[2]},
        extension: sums.extension,
        key: sums.pieces ^ (state[0] ? BlackKey : '0) ^ {state[8:1], 28'd0}
    };
  endfunction

  sums_t sums_q, stacked, change;
  logic [StateBits-1:0] stacked_state;

  always_comb begin
    change.pieces = removed_q ^ added_q;
    change.extension = removed_extension_q ^ added_extension_q;
    for (int group = 1; group < Groups; group++) begin
      change.officers[group] = (removed_group_q[group] ? removed_q[GroupKeyBits-1:0] : '0) ^
          (added_group_q[group] ? added_q[GroupKeyBits-1:0] : '0);
    end
  end

  assign early_o = keys_of(sums_q ^ change, state_i[StateBits-1:0]);

  cm_stack #(.Width($bits(sums_t) + StateBits), .Searches(Searches)) u_stack (
      .clk_i,
      .write_i(shelving_i.write),
      .write_place_i(shelving_i.write_place),
      .word_i({sums_q, state_i[StateBits-1:0]}),
      .read_i(shelving_i.read || turn_i.probe),
      .read_place_i(turn_i.probe ? current_i : shelving_i.read_place),
      .word_o({stacked, stacked_state})
  );

  always_ff @(posedge clk_i) begin
    if (feed_i.clear) sums_q <= '0;
    else if (feed_i.resumes || feed_i.applies) sums_q <= (feed_i.resumes ? stacked : sums_q) ^ change;
    if (turn_i.attack && feed_i.applies) keys_o <= early_o;
    if (turn_i.decide) current_o <= keys_of(stacked, stacked_state);
  end
endmodule

`default_nettype wire
