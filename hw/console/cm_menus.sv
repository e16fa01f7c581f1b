// The console's screens and settings. It finds what each click is over, works the menus, passes
// the rest on as gestures to the game being played, and says when it is the computer's turn.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_menus
  import cm_video_pkg::*;
  import cm_scene_pkg::*;
  import cm_console_pkg::*;
#(
    parameter bit HasGomoku = 1'b1
) (
    input  wire logic      clk_i,
    input  wire logic      rst_i,
    // A pulse at the start of vertical blanking.
    input  wire logic      frame_i,
    // The scene is being painted, and nothing that it shows may change.
    input  wire logic      painting_i,

    input  wire point_t    cursor_i,
    input  wire logic      click_valid_i,
    output logic           click_taken_o,
    input  wire click_t    click_i,

    output settings_t      settings_o,
    output spot_t          hover_o,
    output logic           busy_o,

    // The game being played. A gesture is a pulse, sent only while the game is steady; the game is
    // unsteady from the next cycle until it has carried the gesture out.
    input  wire logic      steady_i,
    input  wire standing_t standing_i,
    output logic           gesture_valid_o,
    output gesture_t       gesture_o,
    // While this is high the game looks for the computer's move, and plays it.
    output logic           think_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  // The last position stays in full view for this many frames before the menu opens.
  localparam logic [6:0] EndFrames = 7'd90;
  localparam logic [3:0] TopChessLevel = 4'(cm_chess_link_pkg::MaxSkill);
  localparam logic [3:0] TopGomokuLevel = 4'(cm_gomoku_link_pkg::MaxLevel);

  typedef enum logic [2:0] {
    Idle,
    Locate,
    Hover,
    Act,
    Look,
    FinishPair
  } state_e;

  state_e state_q;
  click_t click_q;
  spot_t spot_q;
  item_e pressed_q;
  logic hover_due_q, hovering_q;
  logic [6:0] end_frames_q;

  function automatic place_t place_at(input point_t at);
    coordinate_t x, y, size;
    logic [11:0] reciprocal;
    // Half of each Gomoku line belongs to the cell on either side of it.
    x = at.x - (settings_o.gomoku ? GomokuLeft + 1'b1 : ChessCorner);
    y = at.y - (settings_o.gomoku ? GomokuTop + 1'b1 : ChessCorner);
    size = settings_o.gomoku ? GomokuSize - GomokuLine : ChessSize;
    reciprocal = 12'(settings_o.gomoku ? 65536 / 32'(GomokuPitch) : 65536 / 32'(ChessPitch)) + 1'b1;
    return {
      x < size && y < size,
      4'(20'(y[8:0]) * 20'(reciprocal) >> 16),
      4'(20'(x[8:0]) * 20'(reciprocal) >> 16)
    };
  endfunction

  function automatic spot_t spot_at(input point_t at);
    menu_t menu;
    coordinate_t x, y;
    menu = menu_on(settings_o.screen, settings_o.gomoku);
    x = at.x - menu.corner.x;
    y = at.y - menu.corner.y;
    spot_at = '0;
    if (settings_o.screen == ScreenPlay) begin
      spot_at.place = place_at(at);
      if (at.x >= (settings_o.gomoku ? GomokuPanelLeft : ChessPanelLeft) && at.x < PanelRight
          && at.y >= ButtonTop && at.y < ButtonTop + MenuPitch)
        spot_at.item = ItemMenuButton;
    end else if (x < MenuWidth && y < {2'b0, menu.rows, 5'b0}) begin
      spot_at.item = menu_item(settings_o.screen, y[7:5]);
      spot_at.left = x < (spot_at.item == ItemGame ? MenuWidth >> 1 : MenuWidth >> 2);
    end else if (settings_o.screen != ScreenStart) begin
      spot_at.item = ItemOutsideMenu;
    end
  endfunction

  function automatic logic [3:0] stepped(input logic [3:0] value, top);
    if (spot_q.left) return value == '0 ? top : value - 1'b1;
    return value == top ? '0 : value + 1'b1;
  endfunction

  function automatic logic computers_turn();
    return computer_to_move(settings_o.mode, standing_i.black_to_move);
  endfunction

  task automatic send(input gesture_e kind);
    gesture_valid_o <= 1'b1;
    gesture_o       <= {kind, spot_q.place, click_q.at};
  endtask

  task automatic choose();
    case (spot_q.item)
      ItemMenuButton, ItemBack: settings_o.screen <= ScreenOptions;
      ItemColours: settings_o.screen <= ScreenColours;
      ItemResume, ItemOutsideMenu: settings_o.screen <= ScreenPlay;
      ItemNewGame: begin
        settings_o.screen <= ScreenPlay;
        send(GestureNewGame);
      end
      ItemGame: begin
        settings_o.gomoku <= HasGomoku && !spot_q.left;
        state_q           <= Look;
      end
      ItemMode: settings_o.mode <= mode_e'(stepped(4'(settings_o.mode), 4'(ModeTwo)));
      ItemLevel: begin
        if (settings_o.gomoku)
          settings_o.gomoku_level <= stepped(settings_o.gomoku_level, TopGomokuLevel);
        else settings_o.chess_level <= stepped(settings_o.chess_level, TopChessLevel);
      end
      ItemSquares: settings_o.squares <= 2'(stepped(4'(settings_o.squares), 4'd3));
      ItemWhite: settings_o.white <= 2'(stepped(4'(settings_o.white), 4'd3));
      ItemBlack: settings_o.black <= 2'(stepped(4'(settings_o.black), 4'd3));
      default: ;
    endcase
  endtask

  // An item acts when the button is pressed and released over it.
  task automatic act();
    case (click_q.kind)
      ClickPress, ClickRelease: begin
        pressed_q <= click_q.kind == ClickPress ? spot_q.item : ItemNone;
        if (click_q.kind == ClickRelease && spot_q.item != ItemNone && spot_q.item == pressed_q)
          choose();
        else if (settings_o.screen == ScreenPlay && !computers_turn())
          send(click_q.kind == ClickPress ? GesturePress : GestureRelease);
      end
      ClickRight: begin
        if (settings_o.screen != ScreenStart) begin
          settings_o.screen <= ScreenPlay;
          // The computer's opening move has no pair.
          if (standing_i.plies > 10'd1 || settings_o.mode == ModeTwo || computers_turn()) begin
            send(GestureTakeBack);
            state_q <= FinishPair;
          end
        end
      end
      default: begin
        settings_o.screen <= ScreenStart;
        state_q           <= Look;
      end
    endcase
  endtask

  task automatic count_to_the_end_menu();
    if (standing_i.verdict == VerdictOngoing) end_frames_q <= EndFrames;
    else if (settings_o.screen != ScreenPlay) end_frames_q <= '0;
    else if (end_frames_q != '0) begin
      end_frames_q <= end_frames_q - 1'b1;
      if (end_frames_q == 7'd1) settings_o.screen <= ScreenOptions;
    end
  endtask

  always_ff @(posedge clk_i) begin
    click_taken_o   <= 1'b0;
    gesture_valid_o <= 1'b0;
    if (frame_i) hover_due_q <= 1'b1;

    if (rst_i) begin
      state_q <= Look;
      settings_o <= '{
          screen: ScreenStart,
          gomoku: 1'b0,
          mode: ModeWhite,
          chess_level: TopChessLevel >> 1,
          gomoku_level: TopGomokuLevel >> 1,
          squares: '0,
          white: '0,
          black: '0
      };
      hover_o      <= '0;
      hover_due_q  <= 1'b0;
      pressed_q    <= ItemNone;
      end_frames_q <= EndFrames;
      think_o      <= 1'b0;
      busy_o       <= 1'b1;
    end else if (steady_i && !gesture_valid_o && !painting_i) begin
      think_o <= settings_o.screen == ScreenPlay && standing_i.verdict == VerdictOngoing
          && computers_turn() && state_q != FinishPair;
      busy_o <= state_q != Idle || click_valid_i;
      if (state_q == Idle) begin
        if (click_valid_i || hover_due_q) begin
          click_taken_o <= click_valid_i;
          hovering_q    <= !click_valid_i;
          click_q       <= {click_i.kind, click_valid_i ? click_i.at : cursor_i};
          state_q       <= Locate;
        end
      end else begin
        state_q <= Idle;
        case (state_q)
          Locate: begin
            spot_q  <= spot_at(click_q.at);
            state_q <= hovering_q ? Hover : Act;
          end
          Hover: begin
            hover_o     <= spot_q;
            hover_due_q <= 1'b0;
            count_to_the_end_menu();
          end
          Act: act();
          Look: send(GestureLook);
          default: if (computers_turn()) send(GestureTakeBack);
        endcase
      end
    end else if (!steady_i) begin
      // The turn may be changing.
      think_o <= 1'b0;
      busy_o  <= 1'b1;
    end
  end
endmodule

`default_nettype wire
