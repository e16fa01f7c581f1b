// Says what the session is to do: the order that a choice or a stone stands for, and why the
// computer should think.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_orders
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic      clk_i,
    input  wire logic      rst_i,

    input  wire settings_t settings_i,
    input  wire item_e     chosen_i,
    input  wire logic      gesture_valid_i,
    input  wire gesture_t  gesture_i,
    input  wire order_t    hand_order_i,
    input  wire draft_t    draft_i,

    input  wire news_t     news_i,
    input  wire standing_t standing_i,
    input  wire ending_e   ending_i,
    input  wire logic      computers_turn_i,
    input  wire logic      reviewing_i,
    input  wire logic      offered_i,
    // The computer has given its hint for the position on view.
    input  wire logic      advised_i,

    // As on cm_game_session.
    output order_t         order_o,
    output wish_e          wish_o,
    // A hint is wanted: for one position while the game goes on, and for each after its end.
    output logic           hinting_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  logic ongoing, pair;
  place_t place;

  assign ongoing = standing_i.verdict == VerdictOngoing;
  assign pair = settings_i.mode != ModeTwo && !computers_turn_i;
  assign place = gesture_i.spot.place;

  always_comb begin
    order_o = hand_order_i;
    if (gesture_valid_i && settings_i.gomoku) begin
      order_o = {OrderLook, 6'b0, place.row, 1'b0, place.column};
      if (gesture_i.pressed && place.on_board && ongoing) order_o.kind = OrderPlay;
    end
    case (chosen_i)
      ItemNewGame: begin
        order_o = {OrderShuffle, 15'(cm_chess_link_pkg::StartState)};
        if (settings_i.gomoku) order_o = {OrderNewGame, 15'(settings_i.exact_five)};
        else if (!settings_i.chess960) order_o = {OrderNewGame, 15'b0};
      end
      ItemStartScreen, ItemCancel: order_o.kind = OrderLook;
      ItemPlay: order_o = {OrderSetUp, 10'b0, draft_i.castling, draft_i.black_to_move};
      // The referee's ending goes back before any move. The computer's opening move has no pair.
      ItemTakeBack: begin
        if (ending_i == EndingNone && (standing_i.plies > 10'd1 || !pair))
          order_o = {OrderTakeBack, 15'(pair)};
      end
      default: ;
    endcase
  end

  always_comb begin
    if (settings_i.screen != ScreenPlay) wish_o = WishNone;
    else if (ongoing && offered_i) wish_o = WishScore;
    else if (ongoing && computers_turn_i && !reviewing_i) wish_o = WishMove;
    else wish_o = hinting_o && !advised_i ? WishHint : WishNone;
  end

  always_ff @(posedge clk_i) begin
    if (chosen_i == ItemHint) hinting_o <= !hinting_o;
    if (rst_i || news_i.moved || news_i.began || (news_i.shifted && ongoing)) hinting_o <= 1'b0;

    if (!rst_i) assert (hand_order_i.kind == OrderNone || chosen_i == ItemNone);
  end
endmodule

`default_nettype wire
