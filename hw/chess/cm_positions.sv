// The searches' positions and the game's log. Each ply's position stays on a stack, so a search never
// unmakes a move on the board; only the walker does, to take one back.
`default_nettype none

module cm_positions
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,

    input wire beats_t  turn_i,
    input wire beats_t  beat_i,
    input wire logic    idle_i,
    input wire logic    searching_i,
    input wire height_t base_i,
    input wire lap_t    make_i,
    input wire lap_t    sort_i,
    input wire lap_t    probe_i,
    input wire lap_t    leave_i,
    // In finish.
    input wire place_t  source_i,
    // In make.
    input wire motion_t motion_i,

    // Set-up, while idle: see cm_board. turn_board_i must come four cycles or more after settle_i. A new
    // state goes to the stack, with all that the registers then hold.
    input wire logic       erase_i,
    input wire logic [3:0] load_i,
    input wire plane_t     plane_i,
    input wire logic       settle_i,
    input wire logic       turn_board_i,
    input wire logic       set_state_i,
    input wire state_t     state_i,
    input wire role_t      counted_i,
    input wire homes_t     homes_i,

    // For the other stacks of a position's sums.
    output shelving_t shelving_o,

    // The position that a lap starts from, in make; and the one that it makes, in attack and sort.
    output position_t before_o,
    output position_t position_o,
    // Black is to move at the root.
    output logic      root_black_o,

    // In decide and leave, the move into the floor. While idle, the last move or with read_log_i that
    // entry of the log.
    input  wire logic    read_log_i,
    input  wire height_t log_index_i,
    output undo_t        undo_o,
    output logic         undo_short_o
);
  // Ours are the pieces that are not theirs.
  typedef struct packed {
    plane_t       theirs;
    plane_t [2:0] role;
    state_t       state;
    logic [7:0]   phase;
  } stacked_t;

  // By height, so that a position stays where it is when its move joins the game.
  function automatic place_t shelf(search_t search, ply_t ply);
    return {search, ply + base_i[5:0]};
  endfunction

  logic [1:0] settled_q;
  logic saves_q, first_black_q, unmakes, stays;
  stacked_t stacked;

  assign unmakes = make_i.restores && !searching_i;
  assign stays = make_i.todo == TaskStay;
  assign root_black_o = first_black_q != base_i[0];

  always_ff @(posedge clk_i) begin
    settled_q <= {settled_q[0], settle_i};
    saves_q <= settle_i || set_state_i;
    if (set_state_i) first_black_q <= state_i.black != (base_i[0] != leave_i.ply[0]);
  end

  assign shelving_o = '{
          write: saves_q || beat_i.sort || turn_i.sort && sort_i.restores && !searching_i,
          write_place: saves_q ? shelf(Main, leave_i.ply) : shelf(sort_i.search, sort_i.target),
          read: turn_i.finish || settled_q[1],
          read_place: turn_i.finish ? shelf(source_i.search, source_i.ply) : '0
      };

  cm_stack #(.Width($bits(stacked_t)), .Searches(Searches)) u_stack (
      .clk_i,
      .write_i(shelving_o.write),
      .write_place_i(shelving_o.write_place),
      .word_i({position_o.pieces.theirs, position_o.pieces.role, position_o.state, position_o.phase}),
      .read_i(shelving_o.read),
      .read_place_i(shelving_o.read_place),
      .word_o(stacked)
  );

  assign before_o = {
    stacked.theirs,
    (stacked.role[0] | stacked.role[1] | stacked.role[2]) & ~stacked.theirs,
    stacked.role,
    stacked.state,
    stacked.phase
  };

  cm_board u_board (
      .clk_i, .erase_i, .load_i, .plane_i, .settle_i, .set_state_i, .state_i, .counted_i, .homes_i,
      .before_i(before_o),
      .make_i(beat_i.make && !stays),
      .copy_i(beat_i.make && stays),
      .unmake_i(turn_i.make && unmakes),
      .turn_i(turn_board_i),
      .played_i(motion_i.played),
      .undo_i({undo_o.state, motion_i.played}),
      .short_i({3{motion_i.is_short}}),
      .pieces_o(position_o.pieces),
      .state_o(position_o.state),
      .phase_o(position_o.phase)
  );

  height_t undone;
  always_comb begin
    undone = base_i + (idle_i ? 11'(leave_i.ply) : 11'(probe_i.floor)) - 11'd1;
    if (!idle_i) undone = log_row(probe_i.search, undone);
    else if (read_log_i) undone = log_index_i;
  end

  cm_ram #(.Width(1 + $bits(undo_t)), .AddressBits($bits(height_t))) u_undo (
      .clk_i,
      .write_i(beat_i.make && !stays),
      .write_address_i(log_row(make_i.search, base_i + 11'(make_i.ply))),
      .write_data_i({motion_i.is_short, stacked.state, motion_i.played}),
      .read_i(turn_i.probe || idle_i),
      .read_address_i(undone),
      .read_data_o({undo_short_o, undo_o})
  );

  always_ff @(posedge clk_i) begin
    if (beat_i.make && motion_i.played.role != RoleNone) begin
      assert (before_o.pieces.ours[motion_i.played.from] && motion_i.played.captured != RoleKing);
      assert (motion_i.black == stacked.state.black && !motion_i.undone);
      if (motion_i.played.castles) assert (motion_i.is_short == motion_i.played.to > motion_i.played.from);
    end
  end
endmodule

`default_nettype wire
