// All that a player works, between the queue of clicks and the session with the cores.
// Each module below has one job, and picks its own items out of what cm_clicks says was chosen.
`default_nettype none

module cm_controls
  import cm_scene_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
#(
    parameter bit HasGomoku = 1'b1
) (
    input  wire logic        clk_i,
    input  wire logic        rst_i,
    input  wire logic        frame_i,
    // The scene is being painted, and nothing that it shows may change.
    input  wire logic        painting_i,
    input  wire logic [7:0]  tenths_i,

    // From cm_pointer.
    input  wire point_t      cursor_i,
    input  wire logic        click_valid_i,
    output logic             click_taken_o,
    input  wire click_t      click_i,

    // As on cm_console.
    input  wire logic        restore_i,
    input  wire snapshot_t   restored_i,
    output snapshot_t        snapshot_o,

    // As on cm_game_session.
    output order_t           order_o,
    output wish_e            wish_o,
    output logic             hurry_o,
    output logic             hold_o,
    output logic [9:0]       ply_o,
    output logic [5:0]       square_o,
    output edit_t            edit_o,
    input  wire logic [3:0]  piece_i,
    input  wire logic        steady_i,
    input  wire news_t       news_i,
    input  wire logic        weighed_i,
    input  wire standing_t   standing_i,
    input  wire view_t       view_i,
    input  wire logic [1:0]  can_mate_i,
    input  wire logic [2:0]  victim_i,
    input  wire logic [63:0] targets_i,
    input  wire opinion_t    opinion_i,

    // For the painters, and whole only while steady_o is high.
    output logic             steady_o,
    output settings_t        settings_o,
    output logic             flipped_o,
    output spot_t            hover_o,
    output standing_t        standing_o,
    output logic             skips_first_o,
    output logic [8:0]       top_row_o,
    output plea_t            plea_o,
    output logic             hinting_o,
    output clocks_t          clocks_o,
    output hand_t            hand_o,
    output point_t           glide_o,
    output draft_t           draft_o
);
  logic settled, ready, idle, scrolling, adding, charging, hand_busy, editor_busy;
  logic gesture_valid, ongoing, reviewing, computers_turn, running, fallen, setting_up;
  choice_t chosen;
  gesture_t gesture;
  order_t hand_order;
  ending_e ending;
  /* verilator lint_off UNUSEDSIGNAL */
  clocks_t fresh;
  /* verilator lint_on UNUSEDSIGNAL */

  assign settled = steady_i && !scrolling && !adding && !hand_busy && !editor_busy;
  assign ready = settled && !painting_i;
  assign steady_o = settled && idle && !charging;
  // The computer's move waits for the player's piece to arrive, and for what may end the game.
  assign hold_o = hand_o.gliding || !steady_o || painting_i || fallen;

  assign flipped_o = (settings_o.mode == ModeBlack) != settings_o.turned;
  assign skips_first_o = standing_i.black_to_move ^ standing_i.plies[0] ^ settings_o.gomoku;
  assign setting_up = settings_o.screen == ScreenSetUp;
  assign ongoing = standing_o.verdict == VerdictOngoing;
  assign computers_turn = computer_to_move(settings_o.mode, standing_i.black_to_move);
  // The computer is not charged for time in which it may not move.
  assign running = ongoing && settings_o.screen == ScreenPlay
      && (!computers_turn || (wish_o == WishMove && !hand_o.gliding));

  cm_clicks u_clicks (
      .ready_i(ready),
      .screen_i(settings_o.screen),
      .gomoku_i(settings_o.gomoku),
      .reviewing_i(reviewing),
      .holding_i(hand_o.selected || hand_o.choosing),
      .computers_turn_i(computers_turn),
      .idle_o(idle),
      .chosen_o(chosen),
      .gesture_valid_o(gesture_valid),
      .gesture_o(gesture),
      .*
  );

  cm_menus #(.HasGomoku(HasGomoku)) u_menus (.chosen_i(chosen), .ongoing_i(ongoing), .*);

  cm_review u_review (
      .chosen_i(chosen),
      .plies_i(standing_i.plies),
      .skips_first_i(skips_first_o),
      .reviewing_o(reviewing),
      .scrolling_o(scrolling),
      .*
  );

  cm_referee u_referee (
      .settings_i(settings_o),
      .chosen_i(chosen.item),
      .fallen_i(fallen),
      .ending_o(ending),
      .*
  );

  cm_clocks u_clocks (
      .ready_i(ready && idle),
      .settings_i(settings_o),
      .black_to_move_i(standing_i.black_to_move),
      .running_i(running),
      .discard_i(chosen.item == ItemTakeBack && ending >= EndingWhiteFlagged),
      .fresh_o(fresh),
      .adding_o(adding),
      .charging_o(charging),
      .fallen_o(fallen),
      .*
  );

  cm_chess_hand u_hand (
      .flipped_i(flipped_o),
      .chosen_i(chosen.item != ItemNone),
      .gesture_valid_i(gesture_valid && !settings_o.gomoku && !setting_up),
      .gesture_i(gesture),
      .busy_o(hand_busy),
      .order_o(hand_order),
      .news_i(settings_o.gomoku ? '0 : news_i),
      .ongoing_i(ongoing),
      .*
  );

  cm_chess_editor u_editor (
      .chosen_i(chosen),
      .gesture_valid_i(gesture_valid && setting_up),
      .gesture_i(gesture),
      .square_i(square_at(gesture.spot.place, flipped_o)),
      .busy_o(editor_busy),
      .black_to_move_i(view_i.black_to_move),
      .*
  );

  cm_orders u_orders (
      .settings_i(settings_o),
      .chosen_i(chosen.item),
      .gesture_valid_i(gesture_valid),
      .gesture_i(gesture),
      .hand_order_i(hand_order),
      .draft_i(draft_o),
      .standing_i(standing_o),
      .ending_i(ending),
      .computers_turn_i(computers_turn),
      .reviewing_i(reviewing),
      .offered_i(plea_o.offered),
      .advised_i(opinion_i.advises),
      .*
  );

  assign snapshot_o = '{
      gomoku: settings_o.gomoku,
      mode: settings_o.mode,
      chess_level: settings_o.chess_level,
      gomoku_level: settings_o.gomoku_level,
      squares: settings_o.squares,
      white: settings_o.white,
      black: settings_o.black,
      turned: settings_o.turned,
      score_hidden: settings_o.score_hidden,
      clock: settings_o.clock,
      chess960: settings_o.chess960,
      exact_five: settings_o.exact_five,
      base_minutes: fresh.left[0].minutes,
      base_seconds: fresh.left[0].seconds,
      base_increment: fresh.increment,
      timed: clocks_o.timed,
      increment: clocks_o.increment,
      white_minutes: clocks_o.left[0].minutes,
      white_seconds: clocks_o.left[0].seconds,
      white_tenths: clocks_o.left[0].tenths,
      black_minutes: clocks_o.left[1].minutes,
      black_seconds: clocks_o.left[1].seconds,
      black_tenths: clocks_o.left[1].tenths,
      screen: settings_o.screen,
      ending: ending,
      ticking: running && clocks_o.timed
  };
endmodule

`default_nettype wire
