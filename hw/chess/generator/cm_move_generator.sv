// The move generator for standard chess: board, array, picker, move stack and game log. It needs no
// search. cm_move_generator_full also plays Chess960.
//
// Drive one beat a cycle. To start on a position: attack, sort, pick, probe, with EntryStay. To make
// the next move, unless next_tier_o is TierExhausted: aim, make, attack, sort, pick, probe, with
// EntryMove; illegal_o then says whether it must be unmade. To unmake: idle, leave.
`default_nettype none

module cm_move_generator
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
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
    output pair_t   first_killer_o
);
  short_t unused_short;

  cm_move_generator_full u_generator (.homes_i(StandardHomes), .short_o(unused_short), .*);
endmodule

`default_nettype wire
