// Decides what the session does next: carry out an order, survey the game, or let the computer think.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_conductor
  import cm_link_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
  import cm_session_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    // As on cm_game_session.
    input  wire logic       gomoku_i,
    input  wire order_t     order_i,
    input  wire wish_e      wish_i,
    input  wire logic [9:0] ply_i,
    input  wire logic       hold_i,
    output logic            steady_o,
    output news_t           news_o,
    output logic            weighed_o,
    output logic [2:0]      victim_o,
    output logic [63:0]     targets_o,

    // The game whose port is in use, and the order in hand.
    output logic            gomoku_o,
    output order_t          order_o,
    input  wire logic       port_idle_i,
    output ask_t            ask_o,
    input  wire answer_t    answer_i,
    output chore_t          chore_o,
    input  wire logic       chore_done_i,

    // cm_survey.
    output logic            survey_o,
    output logic            changed_o,
    output logic            switched_o,
    input  wire logic       surveyed_i,
    input  wire logic       replaced_i,
    input  wire logic [9:0] plies_i,
    input  wire logic [9:0] shown_i,

    // cm_exchange.
    output logic            exchange_o,
    input  wire logic       accepted_i,
    input  wire logic       restored_i,

    // cm_thinker.
    output wish_e           wish_o,
    output logic            abandoned_o,
    output logic            leave_book_o,
    input  wire logic       thought_i,
    input  wire opinion_t   opinion_i,
    // The core has refused to find the computer's move. The next survey clears it.
    output logic            stuck_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  typedef enum logic [3:0] {
    Idle,
    Order,
    Exchange,
    Survey,
    Finish,
    // The computer thinks about the position on view, so the core goes there and comes back.
    Approach,
    Think,
    Retreat,
    Chosen
  } state_e;

  state_e state_q;
  order_t waiting_q;
  wish_e wish_q;
  logic computers_q, refused_q, shifted_q, abandoned_q, due;

  assign due = waiting_q.kind != OrderNone || gomoku_i != gomoku_o || ply_i != shown_i;
  assign steady_o = !due && (state_q == Idle || state_q == Think || state_q == Chosen);
  assign survey_o = state_q == Survey;
  assign exchange_o = state_q == Exchange;
  assign wish_o = state_q == Think ? wish_q : WishNone;
  assign abandoned_o = abandoned_q || due || wish_i != wish_q;
  assign weighed_o = state_q == Retreat && chore_done_i && wish_q == WishScore && !abandoned_o;
  // The book holds only part of each key, so its move can be meant for another position.
  assign leave_book_o = state_q == Finish && computers_q && !changed_o;

  always_comb begin
    news_o = '0;
    if (state_q == Finish) begin
      news_o.done = 1'b1;
      news_o.refused = refused_q;
      news_o.moved = changed_o && order_o.kind == OrderPlay;
      news_o.began = changed_o ? order_o.kind >= OrderNewGame : replaced_i;
      news_o.shifted = changed_o || shifted_q || news_o.began;
    end
  end

  function automatic logic [7:0] opcode();
    case (order_o.kind)
      OrderPlay: return gomoku_o ? cm_gomoku_link_pkg::OpPlace : cm_chess_link_pkg::OpCommit;
      OrderTakeBack: return gomoku_o ? cm_gomoku_link_pkg::OpTakeBack : cm_chess_link_pkg::OpTakeBack;
      OrderNewGame: return gomoku_o ? cm_gomoku_link_pkg::OpNewGame : cm_chess_link_pkg::OpNewGame;
      default: return cm_chess_link_pkg::OpTargets;
    endcase
  endfunction

  always_comb begin
    {ask_o, chore_o} = '0;
    if (state_q == Order) ask_o = ask(computers_q ? IdComputer : IdPlayer, opcode(), 16'(order_o.arg));
    if (state_q == Approach) chore_o = {ChoreWalk, shown_i};
    if (state_q == Retreat) chore_o = {ChoreWalk, plies_i};
  end

  task automatic begin_order(input order_t order, input logic computers);
    order_o     <= order;
    computers_q <= computers;
    shifted_q   <= ply_i != shown_i || gomoku_i != gomoku_o;
    gomoku_o    <= gomoku_i;
    {changed_o, refused_q} <= '0;
    if (gomoku_i != gomoku_o) switched_o <= 1'b1;
    if (order.kind >= OrderSetUp) state_q <= Exchange;
    else state_q <= order.kind <= OrderLook ? Survey : Order;
  endtask

  task automatic end_order();
    refused_q <= answer_i.refused && answer_i.arg[3:0] == RefusalIllegalMove;
    // A pawn taken in passing is not on the square where its captor lands.
    victim_o  <= answer_i.data[7:6] != '0 ? cm_chess_link_pkg::RoleNone : answer_i.data[5:3];
    if (order_o.kind == OrderTargets) targets_o <= answer_i.data;
    else if (!answer_i.refused) changed_o <= 1'b1;
    if (order_o.kind == OrderTakeBack && order_o.arg[0]) order_o.arg[0] <= 1'b0;
    else state_q <= Survey;
  endtask

  task automatic advance();
    case (state_q)
      Idle: begin
        if (due && port_idle_i) begin
          waiting_q.kind <= OrderNone;
          begin_order(waiting_q, 1'b0);
        end else if (!due && wish_i != WishNone) begin
          {wish_q, abandoned_q, state_q} <= {wish_i, 1'b0, Approach};
        end
      end
      Order: if (answer_i.answered) end_order();
      Exchange: begin
        if (accepted_i) {changed_o, state_q} <= {1'b1, Survey};
        if (restored_i) {refused_q, state_q} <= {1'b1, Finish};
      end
      Survey: if (surveyed_i) state_q <= Finish;
      Finish: {switched_o, stuck_o, state_q} <= {2'b00, Idle};
      Approach: if (chore_done_i) state_q <= Think;
      Think: if (thought_i) state_q <= Retreat;
      Retreat: if (chore_done_i) state_q <= wish_q == WishMove ? Chosen : Idle;
      default: begin
        if (abandoned_o) state_q <= Idle;
        else if (!opinion_i.has_move) {stuck_o, state_q} <= {1'b1, Idle};
        else if (!hold_i) begin_order({OrderPlay, opinion_i.move}, 1'b1);
      end
    endcase
  endtask

  always_ff @(posedge clk_i) begin
    abandoned_q <= abandoned_o;
    advance();
    if (order_i.kind != OrderNone) waiting_q <= order_i;

    if (rst_i) begin
      state_q        <= Idle;
      waiting_q.kind <= OrderLook;
      gomoku_o       <= 1'b0;
      switched_o     <= 1'b1;
      stuck_o        <= 1'b0;
    end else begin
      assert (order_i.kind == OrderNone || waiting_q.kind == OrderNone);
    end
  end
endmodule

`default_nettype wire
