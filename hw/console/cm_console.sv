// The console: chess and Gomoku on a 640x480 monitor with a PS/2 mouse and keyboard, and no
// processor. It holds no rules, and learns all about a game from its core's command port.
`default_nettype none

module cm_console
  import cm_link_pkg::*;
  import cm_video_pkg::*;
  import cm_scene_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
#(
    // The pixel clock, which times the PS/2 protocol and the players' clocks.
    parameter int ClockHz = 25_000_000,
    // Without Gomoku its port stays idle, and its button is greyed out.
    parameter bit HasGomoku = 1'b1,
    // The node limit of a move at the top level.
    parameter int ChessNodes = 8_000_000,
    parameter int GomokuNodes = 2_000_000
) (
    input  wire logic      clk_i,
    input  wire logic      rst_i,

    // The pins, which may change at any time. A 1 on an output pulls its open-collector line low.
    input  wire logic      ps2_clk_i,
    input  wire logic      ps2_data_i,
    output logic           ps2_clk_low_o,
    output logic           ps2_data_low_o,
    // High where there is no keyboard.
    input  wire logic      keyboard_clk_i,
    input  wire logic      keyboard_data_i,

    // For a host that saves games; without one, tie the inputs to zero. A restored snapshot must be
    // in range, and is taken in the cycle of restore_i, on the start screen.
    output snapshot_t      snapshot_o,
    input  wire logic      restore_i,
    input  wire snapshot_t restored_i,
    // Where clk_i does not keep real time, the clocks follow this count of tenths of a second.
    input  wire logic      outside_time_i,
    input  wire logic [7:0] outside_tenths_i,

    // From registers.
    output video_t         video_o,
    // A click is being carried out, the computer is thinking, or a piece is gliding.
    output logic           busy_o,

    // A command port for each core. Requests come only after a reset, on a click, or on the
    // computer's turn. Only a Stop is ever offered before the last request has been answered.
    output logic           chess_request_valid_o,
    input  wire logic      chess_request_ready_i,
    output request_t       chess_request_o,
    input  wire logic      chess_response_valid_i,
    output logic           chess_response_ready_o,
    input  wire response_t chess_response_i,

    output logic           gomoku_request_valid_o,
    input  wire logic      gomoku_request_ready_i,
    output request_t       gomoku_request_o,
    input  wire logic      gomoku_response_valid_i,
    output logic           gomoku_response_ready_o,
    input  wire response_t gomoku_response_i
);
  // The mouse and the keyboard.

  logic packet, click_valid, click_taken, frame, paint, flip, painting, working_q, control_clk;
  logic signed [8:0] right, up;
  logic signed [3:0] wheel;
  logic [2:0] buttons;
  logic [4:0] keys;
  point_t cursor;
  click_t click;

  cm_ps2_devices #(.ClockHz(ClockHz)) u_devices (
      .packet_o(packet),
      .right_o(right),
      .up_o(up),
      .buttons_o(buttons),
      .wheel_o(wheel),
      .keys_o(keys),
      .*
  );

  // The longest that anything runs on with none of these events is the queueing of a packet's clicks.
  cm_doze #(.LingerBits(5)) u_doze (
      .clk_i,
      .event_i(rst_i || restore_i || packet || keys != '0 || frame || paint || flip || working_q
               || chess_request_valid_o || chess_response_valid_i
               || gomoku_request_valid_o || gomoku_response_valid_i),
      .clk_o(control_clk)
  );

  cm_pointer u_pointer (
      .clk_i(control_clk),
      .rst_i,
      .packet_i(packet),
      .right_i(right),
      .up_i(up),
      .buttons_i(buttons),
      .wheel_i(wheel),
      .keys_i(keys),
      .cursor_o(cursor),
      .click_valid_o(click_valid),
      .click_taken_i(click_taken),
      .click_o(click)
  );

  // The controls and the games.

  logic steady, session_steady, waiting, hurry, hold, weighed, flipped, skips_first, hinting;
  logic [7:0] tenths;
  logic [9:0] ply, listed, index;
  logic [8:0] top_row;
  logic [63:0] targets;
  logic [5:0] square, handled;
  logic [3:0] piece;
  logic [2:0] victim, stone;
  logic [1:0] can_mate;
  settings_t settings;
  spot_t hover;
  order_t order;
  wish_e wish;
  edit_t edit;
  news_t news;
  standing_t core_standing, standing;
  view_t view;
  census_t census;
  captures_t captures;
  opinion_t opinion;
  plea_t plea;
  clocks_t clocks;
  hand_t hand;
  point_t glide;
  draft_t draft;
  note_t note;
  // The moment of each click is the console's only source of chance.
  logic [31:0] random_q;

  assign gomoku_request_o = chess_request_o;
  // While painting, nothing that the scene shows may change.
  assign chess_response_ready_o = !painting;
  assign gomoku_response_ready_o = !painting;

  always_ff @(posedge clk_i) begin
    random_q <= rst_i ? 32'd1 : random_q >> 1 ^ ({32{random_q[0]}} & 32'h8020_0003);
  end

  always_ff @(posedge control_clk) begin
    busy_o    <= click_valid || !steady || wish != WishNone || hand.gliding;
    working_q <= painting || ((!steady || wish != WishNone) && !waiting);
  end

  cm_timebase #(.ClockHz(ClockHz)) u_timebase (
      .clk_i(control_clk),
      .frame_i(frame),
      .tenths_o(tenths),
      .*
  );

  cm_controls #(.HasGomoku(HasGomoku)) u_controls (
      .clk_i(control_clk),
      .rst_i,
      .frame_i(frame),
      .painting_i(painting),
      .tenths_i(tenths),
      .cursor_i(cursor),
      .click_valid_i(click_valid),
      .click_taken_o(click_taken),
      .click_i(click),
      .restore_i,
      .restored_i,
      .snapshot_o,
      .order_o(order),
      .wish_o(wish),
      .hurry_o(hurry),
      .hold_o(hold),
      .ply_o(ply),
      .square_o(handled),
      .edit_o(edit),
      .piece_i(piece),
      .steady_i(session_steady),
      .news_i(news),
      .weighed_i(weighed),
      .standing_i(core_standing),
      .view_i(view),
      .can_mate_i(can_mate),
      .victim_i(victim),
      .targets_i(targets),
      .opinion_i(opinion),
      .steady_o(steady),
      .settings_o(settings),
      .flipped_o(flipped),
      .hover_o(hover),
      .standing_o(standing),
      .skips_first_o(skips_first),
      .top_row_o(top_row),
      .plea_o(plea),
      .hinting_o(hinting),
      .clocks_o(clocks),
      .hand_o(hand),
      .glide_o(glide),
      .draft_o(draft)
  );

  cm_game_session #(.ChessNodes(ChessNodes), .GomokuNodes(GomokuNodes)) u_session (
      .clk_i(control_clk),
      .rst_i,
      .random_i(random_q),
      .request_valid_o({gomoku_request_valid_o, chess_request_valid_o}),
      .request_ready_i({gomoku_request_ready_i, chess_request_ready_i}),
      .request_o(chess_request_o),
      .response_valid_i({gomoku_response_valid_i, chess_response_valid_i}),
      .response_ready_i(!painting),
      .response_i({gomoku_response_i, chess_response_i}),
      .gomoku_i(settings.gomoku),
      .order_i(order),
      .ply_i(ply),
      .wish_i(wish),
      .level_i(level_of(settings)),
      .hurry_i(hurry),
      .hold_i(hold),
      .steady_o(session_steady),
      .waiting_o(waiting),
      .news_o(news),
      .weighed_o(weighed),
      .standing_o(core_standing),
      .view_o(view),
      .census_o(census),
      .can_mate_o(can_mate),
      .captures_o(captures),
      .opinion_o(opinion),
      .victim_o(victim),
      .targets_o(targets),
      .handled_i(handled),
      .edit_i(edit),
      .piece_o(piece),
      .painting_i(painting && settings.screen != ScreenStart),
      .square_i(square),
      .place_i(index[7:0]),
      .listed_i(listed),
      .stone_o(stone),
      .note_o(note)
  );

  // The picture.

  coordinate_t x, y;
  sync_t sync;
  scene_t front;
  lifted_t lifted, front_lifted;
  point_t front_cursor;
  letter_t letter, front_letter;
  tile_t chess_tile, gomoku_tile, front_tile;
  logic tile_read, letter_read, has_hint;
  logic [7:0] tile_index;
  logic [9:0] letter_index;

  assign has_hint = hinting && opinion.advises && opinion.has_move;

  cm_chess_painter u_chess_painter (
      .clk_i(control_clk),
      .painting_i(painting),
      .settings_i(settings),
      .flipped_i(flipped),
      .hover_i(hover.place),
      .view_i(view),
      .targets_i(targets),
      .hand_i(hand),
      .glide_i(glide),
      .draft_i(draft),
      .hint_i(has_hint ? opinion.move : '0),
      .place_i(index[7:0]),
      .square_o(square),
      .piece_i(piece),
      .tile_o(chess_tile),
      .lifted_o(lifted)
  );

  cm_gomoku_painter u_gomoku_painter (
      .clk_i(control_clk),
      .painting_i(painting),
      .settings_i(settings),
      .hover_i(hover.place),
      .standing_i(standing),
      .view_i(view),
      .has_hint_i(has_hint),
      .hint_i(opinion.move[9:0]),
      .place_i(index[7:0]),
      .black_i(stone[0]),
      .white_i(stone[1]),
      .winning_i(stone[2]),
      .tile_o(gomoku_tile)
  );

  cm_text_painter #(.HasGomoku(HasGomoku)) u_text_painter (
      .clk_i(control_clk),
      .painting_i(painting),
      .settings_i(settings),
      .flipped_i(flipped),
      .hover_i(hover.choice),
      .standing_i(standing),
      .skips_first_i(skips_first),
      .top_row_i(top_row),
      .thinking_i(wish != WishNone),
      .plea_i(plea),
      .hinting_i(hinting),
      .clocks_i(clocks),
      .draft_i(draft),
      .view_i(view),
      .opinion_i(opinion),
      .census_i(census),
      .captures_i(captures),
      .listed_o(listed),
      .note_i(note),
      .row_i(index[9:5]),
      .column_i(index[4:0]),
      .letter_o(letter)
  );

  cm_vga_timing u_timing (
      .clk_i,
      .rst_i,
      .x_o(x),
      .y_o(y),
      .sync_o(sync)
  );

  // Vertical blanking begins, the scene is due two lines later, and the buffers flip on its last line.
  always_ff @(posedge clk_i) begin
    {frame, paint, flip} <= '0;
    if (x == '0)
      {frame, paint, flip} <= {y == ScreenHeight, y == ScreenHeight + 10'd2, y == FrameLines - 1'b1};
  end

  cm_scene u_scene (
      .clk_i(control_clk),
      .read_clk_i(clk_i),
      .rst_i,
      .paint_i(paint),
      .flip_i(flip),
      .steady_i(steady),
      .settings_i(settings),
      .flipped_i(flipped),
      .has_score_i(opinion.kind == OpinionScore),
      .score_i(opinion.score),
      .cursor_i(cursor),
      .painting_o(painting),
      .index_o(index),
      .chess_tile_i(chess_tile),
      .gomoku_tile_i(gomoku_tile),
      .letter_i(letter),
      .lifted_i(lifted),
      .scene_o(front),
      .lifted_o(front_lifted),
      .cursor_o(front_cursor),
      .tile_read_i(tile_read),
      .tile_index_i(tile_index),
      .tile_o(front_tile),
      .letter_read_i(letter_read),
      .letter_index_i(letter_index),
      .letter_o(front_letter)
  );

  cm_renderer u_renderer (
      .clk_i,
      .x_i(x),
      .y_i(y),
      .sync_i(sync),
      .scene_i(front),
      .lifted_i(front_lifted),
      .cursor_i(front_cursor),
      .tile_read_o(tile_read),
      .tile_index_o(tile_index),
      .tile_i(front_tile),
      .letter_read_o(letter_read),
      .letter_index_o(letter_index),
      .letter_i(front_letter),
      .video_o
  );
endmodule

`default_nettype wire
