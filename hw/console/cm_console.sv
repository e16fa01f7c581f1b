// The console: chess and Gomoku on a 640x480 monitor with a PS/2 mouse, and no processor.
// It holds no rules, and learns all about a game from its core's command port.
`default_nettype none

module cm_console
  import cm_link_pkg::*;
  import cm_video_pkg::*;
  import cm_scene_pkg::*;
  import cm_console_pkg::*;
#(
    // The pixel clock, which times the mouse's protocol.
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
  // The mouse.

  logic packet, click_valid, click_taken, frame, painting, control_clk;
  logic signed [8:0] right, up;
  logic [2:0] buttons;
  point_t cursor;
  click_t click;

  cm_ps2_mouse #(.ClockHz(ClockHz)) u_mouse (
      .clk_i,
      .rst_i,
      .ps2_clk_i,
      .ps2_data_i,
      .ps2_clk_low_o,
      .ps2_data_low_o,
      .packet_o(packet),
      .right_o(right),
      .up_o(up),
      .buttons_o(buttons)
  );

  // The longest that the pointer, the menus and the games run on with none of these events is the
  // walk through the book.
  cm_doze #(.LingerBits(11)) u_doze (
      .clk_i,
      .event_i(rst_i || packet || frame || painting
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
      .cursor_o(cursor),
      .click_valid_o(click_valid),
      .click_taken_i(click_taken),
      .click_o(click)
  );

  // The menus and the games.

  logic gesture_valid, think, menus_busy, gliding, flipped;
  logic steady, chess_steady, gomoku_steady;
  logic [9:0] index;
  settings_t settings;
  spot_t hover;
  gesture_t gesture;
  standing_t standing, chess_standing, gomoku_standing;
  tile_t chess_tile, gomoku_tile;
  lifted_t lifted;
  opinion_t opinion;
  logic [8:0] first_listed;
  logic [4:0] note_index;
  note_t note;
  // The moment of each click is the console's only source of chance.
  logic [31:0] random_q;

  assign steady = settings.gomoku ? gomoku_steady : chess_steady;
  assign standing = settings.gomoku ? gomoku_standing : chess_standing;
  assign chess_response_ready_o = !painting;
  assign gomoku_response_ready_o = !painting;

  always_ff @(posedge clk_i) begin
    random_q <= rst_i ? 32'd1 : random_q >> 1 ^ ({32{random_q[0]}} & 32'h8020_0003);
  end

  always_ff @(posedge control_clk) busy_o <= click_valid || menus_busy || think || gliding;

  cm_menus #(.HasGomoku(HasGomoku)) u_menus (
      .clk_i(control_clk),
      .rst_i,
      .frame_i(frame),
      .painting_i(painting),
      .cursor_i(cursor),
      .click_valid_i(click_valid),
      .click_taken_o(click_taken),
      .click_i(click),
      .settings_o(settings),
      .hover_o(hover),
      .busy_o(menus_busy),
      .steady_i(steady),
      .standing_i(standing),
      .gesture_valid_o(gesture_valid),
      .gesture_o(gesture),
      .think_o(think)
  );

  cm_chess_game #(.Nodes(ChessNodes)) u_chess (
      .clk_i(control_clk),
      .rst_i,
      .random_i(random_q),
      .request_valid_o(chess_request_valid_o),
      .request_ready_i(chess_request_ready_i),
      .request_o(chess_request_o),
      .response_valid_i(chess_response_valid_i),
      .response_i(chess_response_i),
      .settings_i(settings),
      .hover_i(hover.place),
      .gesture_valid_i(gesture_valid && !settings.gomoku),
      .gesture_i(gesture),
      .think_i(think && !settings.gomoku),
      .steady_o(chess_steady),
      .standing_o(chess_standing),
      .gliding_o(gliding),
      .frame_i(frame),
      .painting_i(painting),
      .place_i(index[7:0]),
      .flipped_o(flipped),
      .tile_o(chess_tile),
      .lifted_o(lifted),
      .opinion_o(opinion),
      .first_listed_o(first_listed),
      .note_index_i(note_index),
      .note_o(note)
  );

  logic black_stone, white_stone, winning_stone;
  place_t last_stone;

  // Without Gomoku the reset holds its session still, and synthesis removes it.
  cm_gomoku_session #(.Nodes(GomokuNodes)) u_gomoku (
      .clk_i(control_clk),
      .rst_i(rst_i || !HasGomoku),
      .painting_i(painting),
      .request_valid_o(gomoku_request_valid_o),
      .request_ready_i(gomoku_request_ready_i),
      .request_o(gomoku_request_o),
      .response_valid_i(gomoku_response_valid_i),
      .response_i(gomoku_response_i),
      .gesture_valid_i(gesture_valid && settings.gomoku),
      .gesture_i(gesture),
      .think_i(think && settings.gomoku),
      .level_i(settings.gomoku_level),
      .steady_o(gomoku_steady),
      .standing_o(gomoku_standing),
      .last_o(last_stone),
      .place_i(index[7:0]),
      .black_o(black_stone),
      .white_o(white_stone),
      .winning_o(winning_stone)
  );

  // The picture.

  coordinate_t x, y;
  sync_t sync;
  scene_t front;
  lifted_t front_lifted;
  point_t front_cursor;
  letter_t letter, front_letter;
  tile_t front_tile;
  logic tile_read, letter_read;
  logic [7:0] tile_index;
  logic [9:0] letter_index;

  cm_gomoku_painter u_gomoku_painter (
      .clk_i(control_clk),
      .painting_i(painting),
      .settings_i(settings),
      .hover_i(hover.place),
      .standing_i(gomoku_standing),
      .last_i(last_stone),
      .place_i(index[7:0]),
      .black_i(black_stone),
      .white_i(white_stone),
      .winning_i(winning_stone),
      .tile_o(gomoku_tile)
  );

  cm_text_painter #(.HasGomoku(HasGomoku)) u_text_painter (
      .clk_i(control_clk),
      .painting_i(painting),
      .settings_i(settings),
      .hover_i(hover.item),
      .hover_left_i(hover.left),
      .standing_i(standing),
      .opinion_i(opinion),
      .first_listed_i(first_listed),
      .note_index_o(note_index),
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

  cm_scene u_scene (
      .clk_i,
      .rst_i,
      .x_i(x),
      .y_i(y),
      .frame_o(frame),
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
