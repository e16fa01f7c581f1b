// The move generator, whole, for Chess960 too. cm_move_generator says how to drive it.
`default_nettype none

module cm_move_generator_full
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_moves_pkg::*;
  import cm_arbiter_pkg::*;
(
    input wire logic clk_i,

    input wire beat_t  beat_i,
    input wire entry_e entry_i,

    // Set-up, while idle: see cm_board. settle_i also empties the log.
    input wire logic       erase_i,
    input wire logic [3:0] load_i,
    input wire plane_t     plane_i,
    input wire logic       settle_i,
    input wire logic       turn_i,
    input wire logic       set_state_i,
    input wire state_t     state_i,
    input wire role_t      counted_i,
    // It holds for a whole game.
    input wire homes_t     homes_i,

    // The log, while idle. commit_i moves the one move on the stack into it, and recall_i its last
    // move back. A cycle after read_log_i, undo_o is that entry instead of the last move.
    input  wire logic    commit_i,
    input  wire logic    recall_i,
    input  wire logic    read_log_i,
    input  wire height_t log_index_i,
    output undo_t        undo_o,
    output ply_t         ply_o,
    output height_t      height_o,

    // Move order: see cm_generator_picker. All zeros gives good captures first.
    input wire guide_t   guide_i,
    input wire hint_t    table_hint_i,
    input wire logic     table_valid_i,
    input wire classes_t classes_i,
    // The side whose moves remain. It follows the board from sort on.
    output logic         mover_black_o,

    output pieces_t    pieces_o,
    output state_t     state_o,
    output logic [7:0] phase_o,
    // From sort on.
    output attacks_t   attacks_o,
    output logic       in_check_o,
    // From pick on.
    output logic       illegal_o,
    output logic       insufficient_o,
    output logic       has_officers_o,
    output logic       cornered_o,

    // cm_generator_picker says when these hold.
    output tier_e   next_tier_o,
    output played_t next_o,
    output tier_e   later_tier_o,
    // The null move under EntryPass.
    output played_t played_o,
    output tier_e   tier_o,
    output hint_t   hint_o,
    output pair_t   first_killer_o,
    output short_t  short_o
);
  played_t picked;
  wing_t [1:0] wings;
  logic passing, undone_short;
  assign passing  = entry_i == EntryPass;
  assign played_o = passing ? '0 : picked;

  cm_board u_board (
      .*, .make_i(beat_i.make), .played_i(played_o), .unmake_i(beat_i.leave), .undo_i(undo_o),
      .short_i(short_o), .before_i({pieces_o, state_o, phase_o}), .copy_i(1'b0)
  );

  cm_attack_array u_array (
      .clk_i, .exchange_i(beat_i.attack), .pieces_i(pieces_o), .attacks_o, .in_check_o
  );

  cm_castling u_castling (
      .clk_i, .exchange_i(beat_i.attack), .pieces_i(pieces_o), .state_i(state_o), .homes_i, .wings_o(wings)
  );

  cm_generator_picker u_picker (
      .*,
      .ply_i(ply_o),
      .pieces_i(pieces_o),
      .state_i(state_o),
      .attacks_i(attacks_o),
      .wings_i(wings),
      .in_check_i(in_check_o),
      .undone_i(undo_o.played),
      .undone_short_i(undone_short),
      .played_o(picked)
  );

  cm_ram #(.Width(1 + $bits(undo_t)), .AddressBits($bits(height_t))) u_undo (
      .clk_i,
      .write_i(beat_i.make),
      .write_address_i(height_o),
      .write_data_i({short_o.played, state_o, played_o}),
      .read_i(beat_i.pick || beat_i.finish || beat_i.idle),
      .read_address_i(read_log_i ? log_index_i : height_o - 11'd1),
      .read_data_o({undone_short, undo_o})
  );

  always_ff @(posedge clk_i) begin
    if (beat_i.sort) begin
      mover_black_o <= state_o.black;
      {illegal_o, insufficient_o, has_officers_o, cornered_o} <= facts_of(pieces_o, attacks_o, phase_o);
      if (entry_i != EntryStay) begin
        ply_o <= ply_o + 6'd1;
        height_o <= height_o + 11'd1;
      end
    end
    if (beat_i.leave) begin
      mover_black_o <= undo_o.state.black;
      ply_o <= ply_o - 6'd1;
      height_o <= height_o - 11'd1;
    end
    if (commit_i || recall_i || settle_i) ply_o <= 6'(recall_i);
    if (settle_i) height_o <= '0;
  end

  always_ff @(posedge clk_i) begin
    if (beat_i.make) assert (ply_o != '1);
    if (beat_i.make && !passing) assert (pieces_o.ours[picked.from] && picked.captured != RoleKing);
    if (beat_i.make && played_o.castles) assert (short_o.played == picked.to > picked.from);
  end
endmodule

`default_nettype wire
