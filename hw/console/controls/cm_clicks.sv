// Says what each click or key means: a choice, or a gesture on the board. It takes one at a time,
// and only while the game is steady, so each meets the screen that the one before it left.
`default_nettype none

module cm_clicks
  import cm_scene_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic    clk_i,
    input  wire logic    rst_i,
    // A pulse at the start of vertical blanking.
    input  wire logic    frame_i,
    // Low while the game is unsteady or being painted. A pulse below makes it so by the next cycle.
    input  wire logic    ready_i,

    // From cm_pointer.
    input  wire point_t  cursor_i,
    input  wire logic    click_valid_i,
    output logic         click_taken_o,
    input  wire click_t  click_i,

    input  wire screen_e screen_i,
    input  wire logic    gomoku_i,
    input  wire logic    reviewing_i,
    // A piece is selected, or the promotion chooser is open.
    input  wire logic    holding_i,
    input  wire logic    computers_turn_i,

    output logic         idle_o,
    output spot_t        hover_o,
    // Pulses: the item is ItemNone between them. The gesture holds until the next click is taken.
    output choice_t      chosen_o,
    output logic         gesture_valid_o,
    output gesture_t     gesture_o
);
  typedef enum logic [2:0] {
    Idle,
    FindCell,
    FindSpot,
    Act,
    Tell
  } state_e;

  state_e state_q;
  click_t click_q;
  spot_t spot;
  item_e pressed_q;
  logic hover_due_q, hovering_q;

  assign idle_o = state_q == Idle;
  assign gesture_o = {click_q.kind == ClickPress, spot, click_q.at};

  cm_locator u_locator (
      .clk_i,
      .screen_i,
      .gomoku_i,
      .enable_i(state_q == FindCell || state_q == FindSpot),
      .at_i(click_q.at),
      .spot_o(spot)
  );

  function automatic item_e way_out();
    case (screen_i)
      ScreenPlay: return reviewing_i || holding_i ? ItemLast : ItemMenuButton;
      ScreenOptions: return ItemResume;
      ScreenColours: return ItemBack;
      ScreenSetUp: return ItemCancel;
      default: return ItemNone;
    endcase
  endfunction

  // What a key or another button stands for.
  function automatic item_e shortcut();
    if (click_q.kind == ClickMiddle) return ItemStartScreen;
    if (click_q.kind == ClickEscape) return way_out();
    if (screen_i == ScreenStart || screen_i == ScreenSetUp) return ItemNone;
    case (click_q.kind)
      ClickPrevious: return ItemPrevious;
      ClickNext: return ItemNext;
      ClickFirst: return ItemFirst;
      ClickLast: return ItemLast;
      default: return ItemTakeBack;
    endcase
  endfunction

  // Nothing takes back a move that is not on view.
  task automatic choose(input item_e item);
    chosen_o <= {item == ItemTakeBack && reviewing_i ? ItemLast : item, spot.choice.index};
  endtask

  // An item acts when the button is pressed and released over it.
  task automatic act();
    logic pressed, on_item;
    pressed = click_q.kind == ClickPress;
    on_item = spot.choice.item != ItemNone;
    if (click_q.kind > ClickRelease) begin
      choose(shortcut());
    end else begin
      pressed_q <= pressed ? spot.choice.item : ItemNone;
      if (!pressed && on_item && spot.choice.item == pressed_q) choose(spot.choice.item);
      else if (screen_i == ScreenSetUp) gesture_valid_o <= 1'b1;
      else if (reviewing_i) choose(pressed && spot.place.on_board ? ItemLast : ItemNone);
      else gesture_valid_o <= screen_i == ScreenPlay && !computers_turn_i && !(pressed && on_item);
    end
  endtask

  // Not always_ff: Verilator 5.052 takes the tasks for other processes.
  always @(posedge clk_i) begin
    click_taken_o   <= 1'b0;
    gesture_valid_o <= 1'b0;
    chosen_o.item   <= ItemNone;
    if (frame_i) hover_due_q <= 1'b1;

    if (rst_i) begin
      state_q     <= Idle;
      hover_o     <= '0;
      hover_due_q <= 1'b0;
      pressed_q   <= ItemNone;
    end else if (state_q == Tell) begin
      state_q <= Idle;
    end else if (ready_i) begin
      case (state_q)
        Idle: begin
          if (click_valid_i || hover_due_q) begin
            click_taken_o <= click_valid_i;
            hovering_q    <= !click_valid_i;
            click_q       <= {click_i.kind, click_valid_i ? click_i.at : cursor_i};
            state_q       <= FindCell;
          end
        end
        FindCell: state_q <= FindSpot;
        FindSpot: state_q <= Act;
        default: begin
          state_q <= Tell;
          if (hovering_q) {hover_o, hover_due_q} <= {spot, 1'b0};
          else act();
        end
      endcase
    end
  end

  always_ff @(posedge clk_i) if (!rst_i) assert (!gesture_valid_o || chosen_o.item == ItemNone);
endmodule

`default_nettype wire
