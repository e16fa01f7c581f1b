// The position's hash keys, kept up to date from the row feeder.
`default_nettype none

module cm_keys
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_chess_tables_pkg::*;
(
    input wire logic clk_i,

    input wire logic clear_i,
    input wire logic read_i,
    input wire row_t removed_i,
    input wire row_t added_i,
    input wire logic apply_i,

    input wire state_t state_i,

    // In attack, straight from the ROM, so that the table can be read in that cycle.
    output key_t early_key_o,
    output group_keys_t early_group_keys_o,
    // From sort on.
    output key_t key_o,
    output key_extension_t extension_o
);
  (* no_rw_check, ram_style = "block" *) key_t row_keys[1024];
  initial row_keys = RowKeys;

  key_t removed_q, added_q, pieces_q, pieces_d;

  assign pieces_d = apply_i ? pieces_q ^ removed_q ^ added_q : pieces_q;
  // Castling and en passant touch only the top bits, so they never move a table's index.
  assign early_key_o = pieces_d ^ (state_i.black ? BlackKey : '0) ^
      {state_i.en_passant, state_i.en_passant_file, state_i.castling, 28'd0};

  always_ff @(posedge clk_i) if (read_i) removed_q <= row_keys[removed_i];
  always_ff @(posedge clk_i) if (read_i) added_q <= row_keys[added_i];

  always_ff @(posedge clk_i) begin
    pieces_q <= clear_i ? '0 : pieces_d;
    key_o <= early_key_o;
  end

  function automatic logic [Groups-1:0] group_of(row_t row);
    return row.role == RolePawn ? 3'b001 : {row.black, !row.black, 1'b0};
  endfunction

  logic [Groups-1:0] removed_group_q, added_group_q;
  group_keys_t group_keys_q;

  always_comb begin
    early_group_keys_o = group_keys_q;
    if (apply_i) begin
      for (int group = 0; group < Groups; group++) begin
        if (removed_group_q[group]) early_group_keys_o[group] ^= removed_q[GroupKeyBits-1:0];
        if (added_group_q[group]) early_group_keys_o[group] ^= added_q[GroupKeyBits-1:0];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (read_i) {removed_group_q, added_group_q} <= {group_of(removed_i), group_of(added_i)};
    group_keys_q <= clear_i ? '0 : early_group_keys_o;
  end

  // A ROM of its own, which a core with no memory sheds.
  (* no_rw_check, ram_style = "block" *) key_extension_t row_extensions[1024];
  initial row_extensions = RowKeyExtensions;

  key_extension_t removed_extension_q, added_extension_q;
  always_ff @(posedge clk_i) if (read_i) removed_extension_q <= row_extensions[removed_i];
  always_ff @(posedge clk_i) if (read_i) added_extension_q <= row_extensions[added_i];

  always_ff @(posedge clk_i) begin
    if (clear_i) extension_o <= '0;
    else if (apply_i) extension_o <= extension_o ^ removed_extension_q ^ added_extension_q;
  end
endmodule

`default_nettype wire
