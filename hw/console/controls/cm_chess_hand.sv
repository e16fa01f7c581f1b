// The player's hand on the chess board: selecting, dragging, the promotion chooser, and pieces
// that glide. It knows no rules: the core names the targets, and judges each move.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_chess_hand
  import cm_video_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_scene_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic        clk_i,
    input  wire logic        rst_i,
    input  wire logic        frame_i,
    input  wire logic        flipped_i,

    // As on cm_clicks. The piece is the one under the gesture, in the same cycle.
    input  wire logic        chosen_i,
    input  wire logic        gesture_valid_i,
    input  wire gesture_t    gesture_i,
    input  wire logic [3:0]  piece_i,
    output logic             busy_o,

    // As on cm_game_session. Every gesture ends in an order, so that a host's changes come to light.
    output order_t           order_o,
    input  wire news_t       news_i,
    input  wire role_t       victim_i,
    input  wire logic        ongoing_i,
    input  wire view_t       view_i,
    input  wire logic [63:0] targets_i,

    output hand_t            hand_o,
    // The middle of a gliding piece.
    output point_t           glide_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  // A gesture is looked up on the board one cycle before it is acted on.
  logic looked_q, own_q, target_q;
  square_t square_q, aim_q;
  role_t role_q;
  // A second click on the selected piece puts it down.
  logic again_q;
  // The order under way is a move.
  logic playing_q;

  assign busy_o = looked_q || order_o.kind != OrderNone;

  function automatic point_t middle(input square_t square);
    logic [5:0] shown;
    shown = turned(square, flipped_i);
    middle = '0;
    for (int i = 0; i < 8; i++) begin
      if (shown[2:0] == 3'(i)) middle.x = ChessCorner + 10'(i) * ChessPitch + (ChessPitch >> 1);
      if (shown[5:3] == 3'(i)) middle.y = ChessCorner + 10'(i) * ChessPitch + (ChessPitch >> 1);
    end
  endfunction

  // A quarter of the way and a pixel more: quick at first, and soft on arrival.
  function automatic coordinate_t nearer(input coordinate_t from, to);
    logic signed [10:0] way;
    way = $signed({1'b0, to}) - $signed({1'b0, from});
    if (way >= -11'sd2 && way <= 11'sd2) return to;
    return from + 10'(way >>> 2) + (way < 0 ? -10'd1 : 10'd2);
  endfunction

  task automatic look_up();
    square_t square, aimed;
    square = square_at(gesture_i.spot.place, flipped_i);
    aimed = aim(hand_o.role == RoleKing, hand_o.from, square, targets_i);
    square_q <= square;
    aim_q <= aimed;
    role_q <= piece_i[2:0];
    own_q <= gesture_i.spot.place.on_board && piece_i[2:0] != RoleNone
        && piece_i[3] == view_i.black_to_move;
    target_q <= gesture_i.spot.place.on_board && hand_o.selected && targets_i[aimed];
  endtask

  task automatic play(input role_t promotion, input square_t to);
    order_o   <= {OrderPlay, promotion, to, hand_o.from};
    playing_q <= 1'b1;
  endtask

  task automatic let_go();
    hand_o.selected <= 1'b0;
    hand_o.dragging <= 1'b0;
    hand_o.choosing <= 1'b0;
  endtask

  task automatic press();
    role_t promotion;
    promotion = gesture_i.spot.place.on_board ? offered_role(hand_o.to, square_q) : RoleNone;
    if (hand_o.choosing) begin
      if (promotion != RoleNone) play(promotion, hand_o.to);
      else let_go();
    end else if (target_q) begin
      play(RoleNone, aim_q);
    end else if (own_q) begin
      again_q         <= hand_o.selected && hand_o.from == square_q;
      hand_o.selected <= 1'b1;
      hand_o.dragging <= 1'b1;
      hand_o.gliding  <= 1'b0;
      hand_o.from     <= square_q;
      hand_o.role     <= role_q;
      order_o         <= {OrderTargets, 15'(square_q)};
    end else begin
      let_go();
    end
  endtask

  task automatic drop();
    if (target_q) begin
      play(RoleNone, aim_q);
    end else if (own_q && square_q == hand_o.from) begin
      hand_o.selected <= !again_q;
      hand_o.dragging <= 1'b0;
    end else begin
      let_go();
      hand_o.gliding <= 1'b1;
      hand_o.to      <= hand_o.from;
      hand_o.victim  <= RoleNone;
      glide_o        <= gesture_i.at;
    end
  endtask

  task automatic act();
    order_o.kind <= OrderLook;
    if (!ongoing_i) let_go();
    else if (gesture_i.pressed) press();
    else if (hand_o.dragging) drop();
  endtask

  task automatic follow_news();
    playing_q <= 1'b0;
    if (news_i.moved) begin
      let_go();
      // A piece that was carried to its square is there already.
      hand_o.gliding <= !hand_o.dragging && !hand_o.choosing;
      hand_o.to      <= landing(view_i.last);
      hand_o.victim  <= victim_i;
      glide_o        <= middle(view_i.last.move[5:0]);
    end else if (playing_q) begin
      let_go();
      // A move to a legal target that the core refuses lacks only its promotion.
      hand_o.choosing <= news_i.refused && hand_o.role == RolePawn && !hand_o.choosing;
      hand_o.gliding  <= 1'b0;
      hand_o.to       <= aim_q;
    end else if (news_i.shifted) begin
      hand_o.gliding <= 1'b0;
    end
  endtask

  task automatic glide();
    point_t goal;
    goal = middle(hand_o.to);
    glide_o        <= {nearer(glide_o.x, goal.x), nearer(glide_o.y, goal.y)};
    hand_o.gliding <= glide_o != goal;
  endtask

  // Not always_ff: Verilator 5.052 takes the tasks for other processes.
  always @(posedge clk_i) begin
    looked_q     <= gesture_valid_i;
    order_o.kind <= OrderNone;
    if (rst_i) begin
      playing_q <= 1'b0;
      hand_o    <= '0;
    end else if (gesture_valid_i) begin
      look_up();
    end else if (looked_q) begin
      act();
    end else if (news_i.done) begin
      follow_news();
    end else if (chosen_i) begin
      let_go();
      hand_o.gliding <= 1'b0;
    end else if (frame_i) begin
      if (hand_o.gliding) glide();
      // A flag can fall while a piece is in hand.
      if (!ongoing_i) let_go();
    end
  end
endmodule

`default_nettype wire
