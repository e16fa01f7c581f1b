// Chess on the console: the player's hand, the session with the core, and the board's painter.
`default_nettype none

module cm_chess_game
  import cm_link_pkg::*;
  import cm_scene_pkg::*;
  import cm_console_pkg::*;
#(
    parameter int Nodes = 8_000_000
) (
    input  wire logic        clk_i,
    input  wire logic        rst_i,
    input  wire logic [31:0] random_i,

    // The core's command port. A response is taken whenever the scene is not being painted.
    output logic             request_valid_o,
    input  wire logic        request_ready_i,
    output request_t         request_o,
    input  wire logic        response_valid_i,
    input  wire response_t   response_i,

    // As on cm_menus.
    input  wire settings_t   settings_i,
    input  wire place_t      hover_i,
    input  wire logic        gesture_valid_i,
    input  wire gesture_t    gesture_i,
    input  wire logic        think_i,
    output logic             steady_o,
    output standing_t        standing_o,
    output logic             gliding_o,

    // As on cm_scene.
    input  wire logic        frame_i,
    input  wire logic        painting_i,
    input  wire logic [7:0]  place_i,
    output logic             flipped_o,
    output tile_t            tile_o,
    output lifted_t          lifted_o,

    // As on cm_chess_session.
    output opinion_t         opinion_o,
    output logic [8:0]       first_listed_o,
    input  wire logic [4:0]  note_index_i,
    output note_t            note_o
);
  logic order_valid, order_done, illegal, moved, hand_busy, session_steady;
  logic [7:0] order_opcode;
  logic [14:0] order_arg;
  logic [2:0] victim;
  logic [3:0][63:0] planes;
  logic [63:0] targets;
  logic [5:0] king;
  note_t last;
  hand_t hand;
  point_t glide;

  assign flipped_o = settings_i.mode == ModeBlack;
  assign steady_o  = session_steady && !hand_busy;
  assign gliding_o = hand.gliding;

  cm_chess_hand u_hand (
      .clk_i,
      .rst_i,
      .frame_i,
      .flipped_i(flipped_o),
      .gesture_valid_i,
      .gesture_i,
      .busy_o(hand_busy),
      .order_valid_o(order_valid),
      .order_opcode_o(order_opcode),
      .order_arg_o(order_arg),
      .order_done_i(order_done),
      .illegal_i(illegal),
      .moved_i(moved),
      .victim_i(victim),
      .ongoing_i(standing_o.verdict == VerdictOngoing),
      .black_to_move_i(standing_o.black_to_move),
      .planes_i(planes),
      .targets_i(targets),
      .last_i(last),
      .hand_o(hand),
      .glide_o(glide)
  );

  cm_chess_session #(.Nodes(Nodes)) u_session (
      .clk_i,
      .rst_i,
      .painting_i,
      .random_i,
      .request_valid_o,
      .request_ready_i,
      .request_o,
      .response_valid_i,
      .response_i,
      .order_valid_i(order_valid),
      .order_opcode_i(order_opcode),
      .order_arg_i(order_arg),
      .order_done_o(order_done),
      .illegal_o(illegal),
      .think_i,
      .level_i(settings_i.chess_level),
      .gliding_i(hand.gliding),
      .moved_o(moved),
      .victim_o(victim),
      .steady_o(session_steady),
      .standing_o,
      .planes_o(planes),
      .targets_o(targets),
      .king_o(king),
      .last_o(last),
      .opinion_o,
      .first_listed_o,
      .note_read_i(painting_i),
      .note_index_i,
      .note_o
  );

  cm_chess_painter u_painter (
      .clk_i,
      .painting_i,
      .settings_i,
      .flipped_i(flipped_o),
      .hover_i,
      .standing_i(standing_o),
      .planes_i(planes),
      .targets_i(targets),
      .king_i(king),
      .last_i(last),
      .hand_i(hand),
      .glide_i(glide),
      .place_i,
      .tile_o,
      .lifted_o
  );
endmodule

`default_nettype wire
