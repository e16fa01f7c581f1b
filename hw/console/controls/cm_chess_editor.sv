// Sets up a chess position by changing the pieces on view. The core hears of it only at the end.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_chess_editor
  import cm_chess_link_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    // As on cm_clicks. The square and its piece are those under the gesture, in the same cycle.
    input  wire choice_t    chosen_i,
    input  wire logic       gesture_valid_i,
    input  wire gesture_t   gesture_i,
    input  wire square_t    square_i,
    input  wire logic [3:0] piece_i,
    output logic            busy_o,

    input  wire news_t      news_i,
    input  wire logic       black_to_move_i,

    // It is square_i, but for the 64 cycles in which the whole board is replaced.
    output square_t         square_o,
    output edit_t           edit_o,
    output draft_t          draft_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  square_t swept_q;
  logic initial_q, occupied;

  assign square_o = busy_o ? swept_q : square_i;
  assign occupied = piece_i[2:0] != RoleNone;

  always_comb begin
    edit_o = {1'b0, draft_o.carried};
    if (busy_o) begin
      edit_o = {1'b1, 4'b0};
      if (initial_q)
        edit_o.piece = {
          StartPlane3[swept_q], StartPlane2[swept_q], StartPlane1[swept_q], StartPlane0[swept_q]
        };
    end else if (gesture_valid_i && gesture_i.spot.place.on_board) begin
      edit_o.write = gesture_i.pressed || draft_o.carried != '0;
      if (gesture_i.pressed) edit_o.piece = occupied ? '0 : draft_o.brush;
    end
  end

  task automatic handle();
    draft_o.carried <= '0;
    if (gesture_i.pressed && gesture_i.spot.choice.item == ItemPiece) begin
      draft_o.carried <= gesture_i.spot.choice.index[3:0];
    end else if (gesture_i.pressed && gesture_i.spot.place.on_board && occupied) begin
      draft_o.carried <= piece_i;
    end
  endtask

  task automatic choose();
    draft_o.carried <= '0;
    case (chosen_i.item)
      ItemSetUp: draft_o <= '{castling: '1, black_to_move: black_to_move_i, default: '0};
      ItemPiece: draft_o.brush <= draft_o.brush == chosen_i.index[3:0] ? '0 : chosen_i.index[3:0];
      ItemSideToMove: draft_o.black_to_move <= !draft_o.black_to_move;
      ItemCastling: draft_o.castling <= draft_o.castling ^ 4'b1 << chosen_i.index[1:0];
      ItemClear, ItemInitial: {busy_o, initial_q} <= {1'b1, chosen_i.item == ItemInitial};
      default: ;
    endcase
  endtask

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      busy_o  <= 1'b0;
      swept_q <= '0;
      draft_o <= '0;
    end else if (busy_o) begin
      swept_q <= swept_q + 1'b1;
      busy_o  <= swept_q != '1;
    end else if (gesture_valid_i || chosen_i.item != ItemNone) begin
      draft_o.refused <= 1'b0;
      if (gesture_valid_i) handle();
      else choose();
    end else if (news_i.done) begin
      draft_o.refused <= news_i.refused;
    end

    if (!rst_i && busy_o) assert (!gesture_valid_i && chosen_i.item == ItemNone);
  end
endmodule

`default_nettype wire
