// The player's hand on the chess board: selecting, dragging, the promotion chooser, and pieces
// that glide. It knows no rules: the core names the targets, and judges each move.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_chess_hand
  import cm_video_pkg::*;
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_scene_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic             clk_i,
    input  wire logic             rst_i,
    input  wire logic             frame_i,
    input  wire logic             flipped_i,

    // As on cm_menus.
    input  wire logic             gesture_valid_i,
    input  wire gesture_t         gesture_i,
    output logic                  busy_o,

    // As on cm_chess_session.
    output logic                  order_valid_o,
    output logic [7:0]            order_opcode_o,
    output move_t                 order_arg_o,
    input  wire logic             order_done_i,
    input  wire logic             illegal_i,
    input  wire logic             moved_i,
    input  wire role_t            victim_i,
    input  wire logic             ongoing_i,
    input  wire logic             black_to_move_i,
    input  wire logic [3:0][63:0] planes_i,
    input  wire logic [63:0]      targets_i,
    input  wire note_t            last_i,

    output hand_t                 hand_o,
    // The middle of a gliding piece.
    output point_t                glide_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  // A gesture is looked up on the board one cycle before it is acted on.
  logic looked_q, own_q, target_q;
  square_t square_q, aim_q;
  role_t role_q;
  // A second click on the selected piece puts it down.
  logic again_q;

  assign busy_o = looked_q || order_valid_o;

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
    logic [3:0] piece;
    square = turned({gesture_i.place.row[2:0], gesture_i.place.column[2:0]}, flipped_i);
    aimed = aim(hand_o.role == RoleKing, hand_o.from, square);
    piece = piece_on(planes_i, square);
    square_q <= square;
    aim_q <= aimed;
    role_q <= piece[2:0];
    own_q <= gesture_i.place.on_board && piece[2:0] != RoleNone && piece[3] == black_to_move_i;
    target_q <= gesture_i.place.on_board && hand_o.selected && targets_i[aimed];
  endtask

  task automatic order(input logic [7:0] opcode, input move_t arg);
    order_opcode_o <= opcode;
    order_arg_o    <= arg;
  endtask

  task automatic let_go();
    hand_o.selected <= 1'b0;
    hand_o.dragging <= 1'b0;
    hand_o.choosing <= 1'b0;
  endtask

  task automatic press();
    role_t promotion;
    promotion = gesture_i.place.on_board ? offered_role(hand_o.to, square_q) : RoleNone;
    if (hand_o.choosing) begin
      if (promotion != RoleNone) order(OpCommit, {promotion, hand_o.to, hand_o.from});
      else let_go();
    end else if (target_q) begin
      order(OpCommit, {RoleNone, aim_q, hand_o.from});
    end else if (own_q && ongoing_i) begin
      again_q         <= hand_o.selected && hand_o.from == square_q;
      hand_o.selected <= 1'b1;
      hand_o.dragging <= 1'b1;
      hand_o.gliding  <= 1'b0;
      hand_o.from     <= square_q;
      hand_o.role     <= role_q;
      order(OpTargets, 15'(square_q));
    end else begin
      let_go();
    end
  endtask

  task automatic drop();
    if (target_q) begin
      order(OpCommit, {RoleNone, aim_q, hand_o.from});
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

  // Every gesture ends in an order, if only for Status, so that a host's changes come to light.
  task automatic act();
    order_valid_o <= 1'b1;
    order(OpStatus, '0);
    if (gesture_i.kind == GesturePress) begin
      press();
    end else if (gesture_i.kind == GestureRelease) begin
      if (hand_o.dragging) drop();
    end else begin
      let_go();
      hand_o.gliding <= 1'b0;
      if (gesture_i.kind == GestureNewGame) order(OpNewGame, '0);
      if (gesture_i.kind == GestureTakeBack) order(OpTakeBack, '0);
    end
  endtask

  task automatic glide();
    point_t goal;
    goal = middle(hand_o.to);
    glide_o        <= {nearer(glide_o.x, goal.x), nearer(glide_o.y, goal.y)};
    hand_o.gliding <= glide_o != goal;
  endtask

  always_ff @(posedge clk_i) begin
    looked_q <= gesture_valid_i;
    if (rst_i) begin
      order_valid_o <= 1'b0;
      hand_o        <= '0;
    end else if (gesture_valid_i) begin
      look_up();
    end else if (looked_q) begin
      act();
    end else if (order_done_i || moved_i) begin
      if (order_done_i) order_valid_o <= 1'b0;
      if (moved_i) begin
        let_go();
        // A piece that was carried to its square is there already.
        hand_o.gliding <= !hand_o.dragging && !hand_o.choosing;
        hand_o.to      <= landing(last_i.castles, last_i.move[11:6]);
        hand_o.victim  <= victim_i;
        glide_o        <= middle(last_i.move[5:0]);
      end else if (order_opcode_o == OpCommit) begin
        let_go();
        // A move to a legal target that the core refuses lacks only its promotion.
        hand_o.choosing <= illegal_i && hand_o.role == RolePawn && !hand_o.choosing;
        hand_o.gliding  <= 1'b0;
        hand_o.to       <= order_arg_o.to;
      end
    end else if (frame_i && hand_o.gliding) begin
      glide();
    end
  end
endmodule

`default_nettype wire
