// The console's side of both cores' command ports. One part at a time makes requests, and the
// parts that work on the log and the pieces do chores for the others.
`default_nettype none

module cm_game_session
  import cm_link_pkg::*;
  import cm_console_pkg::*;
  import cm_session_pkg::*;
#(
    parameter int ChessNodes  = 8_000_000,
    parameter int GomokuNodes = 2_000_000
) (
    input  wire logic            clk_i,
    input  wire logic            rst_i,
    input  wire logic [31:0]     random_i,

    // As on cm_core_ports.
    output logic           [1:0] request_valid_o,
    input  wire logic      [1:0] request_ready_i,
    output request_t             request_o,
    input  wire logic      [1:0] response_valid_i,
    input  wire logic            response_ready_i,
    input  wire response_t [1:0] response_i,

    // An order is a pulse, given only while the session is steady. It ends any thinking, as does a
    // change of the game, the wish or the ply to view.
    input  wire logic            gomoku_i,
    input  wire order_t          order_i,
    input  wire logic      [9:0] ply_i,
    input  wire wish_e           wish_i,
    input  wire logic      [3:0] level_i,
    input  wire logic            hurry_i,
    // The computer keeps its move meanwhile.
    input  wire logic            hold_i,

    // The game, which is whole only while steady_o is high.
    output logic                 steady_o,
    // A request is open, and nothing here changes until it is answered.
    output logic                 waiting_o,
    output news_t                news_o,
    // A pulse when WishScore has been met.
    output logic                 weighed_o,
    output standing_t            standing_o,
    output view_t                view_o,
    output census_t              census_o,
    output logic           [1:0] can_mate_o,
    output captures_t            captures_o,
    output opinion_t             opinion_o,
    // What stood on the square where the last move landed, and the answer to OrderTargets.
    output logic           [2:0] victim_o,
    output logic          [63:0] targets_o,

    // While the session is steady, the piece is that on handled_i, which the edit changes.
    input  wire logic      [5:0] handled_i,
    input  wire edit_t           edit_i,
    output logic           [3:0] piece_o,

    // High while a board is painted, which begins only when the session is steady. The piece is then
    // that on square_i; the stone and the note follow place_i and listed_i by a cycle.
    input  wire logic            painting_i,
    input  wire logic      [5:0] square_i,
    input  wire logic      [7:0] place_i,
    input  wire logic      [9:0] listed_i,
    output logic           [2:0] stone_o,
    output note_t                note_o
);
  logic gomoku, port_idle, stop, survey, changed, switched, surveyed, replaced, stuck;
  logic exchange, accepted, restored, abandoned, leave_book, thought, remark_valid;
  /* verilator lint_off UNUSEDSIGNAL */
  order_t order;
  /* verilator lint_on UNUSEDSIGNAL */
  wish_e wish;
  standing_t standing;
  answer_t answer;
  remark_t remark;
  note_t last;
  logic [63:0] plane;
  logic [9:0] at, tallied;
  logic [5:0] scribe_square, census_square, shuffler_square;
  edit_t shuffler_edit;

  ask_t conductor_ask, survey_ask, thinker_ask, log_ask, pieces_ask, stones_ask, scribe_ask;
  chore_t chore, conductor_chore, survey_chore, exchange_chore;
  logic chore_done, log_done, pieces_done, stones_done, scribe_done, census_done, captures_done;
  logic shuffler_done;

  // Painting can begin in the cycle in which the session leaves its rest, and then comes first.
  assign chore = painting_i ? '0 : conductor_chore | survey_chore | exchange_chore;
  assign chore_done = log_done || pieces_done || stones_done || scribe_done || census_done
      || captures_done || shuffler_done;

  assign waiting_o = !port_idle;

  always_comb begin
    standing_o = standing;
    if (stuck) standing_o.verdict = VerdictRefused;
  end

  cm_core_ports u_ports (
      .gomoku_i(gomoku),
      .ask_i(conductor_ask | survey_ask | thinker_ask | log_ask | pieces_ask | stones_ask
             | scribe_ask),
      .plane_i(plane),
      .stop_i(stop),
      .answer_o(answer),
      .idle_o(port_idle),
      .*
  );

  cm_conductor u_conductor (
      .gomoku_o(gomoku),
      .order_o(order),
      .port_idle_i(port_idle),
      .ask_o(conductor_ask),
      .answer_i(answer),
      .chore_o(conductor_chore),
      .chore_done_i(chore_done),
      .survey_o(survey),
      .changed_o(changed),
      .switched_o(switched),
      .surveyed_i(surveyed),
      .replaced_i(replaced),
      .plies_i(standing.plies),
      .shown_i(view_o.ply),
      .exchange_o(exchange),
      .accepted_i(accepted),
      .restored_i(restored),
      .wish_o(wish),
      .abandoned_o(abandoned),
      .leave_book_o(leave_book),
      .thought_i(thought),
      .opinion_i(opinion_o),
      .stuck_o(stuck),
      .*
  );

  cm_survey u_survey (
      .gomoku_i(gomoku),
      .run_i(survey),
      .done_o(surveyed),
      .changed_i(changed),
      .switched_i(switched),
      .ask_o(survey_ask),
      .answer_i(answer),
      .chore_o(survey_chore),
      .chore_done_i(chore_done),
      .at_i(at),
      .last_i(last),
      .standing_o(standing),
      .replaced_o(replaced),
      .*
  );

  cm_exchange u_exchange (
      .run_i(exchange),
      .shuffles_i(order.kind == OrderShuffle),
      .accepted_o(accepted),
      .restored_o(restored),
      .plies_i(standing.plies),
      .refused_i(answer.refused),
      .chore_o(exchange_chore),
      .chore_done_i(chore_done),
      .*
  );

  cm_thinker #(.ChessNodes(ChessNodes), .GomokuNodes(GomokuNodes)) u_thinker (
      .gomoku_i(gomoku),
      .black_to_move_i(view_o.black_to_move),
      .king_at_home_i(census_o.king_at_home),
      .wish_i(wish),
      .done_o(thought),
      .abandoned_i(abandoned),
      .forget_i(news_o.shifted && !news_o.moved),
      .forget_hint_i(news_o.moved),
      .leave_book_i(leave_book),
      .ask_o(thinker_ask),
      .stop_o(stop),
      .answer_i(answer),
      .*
  );

  cm_game_log u_log (
      .rst_i(rst_i || accepted),
      .gomoku_i(gomoku),
      .plies_i(standing.plies),
      .chore_i(chore),
      .done_o(log_done),
      .ask_o(log_ask),
      .answer_i(answer),
      .at_o(at),
      .remark_valid_i(remark_valid),
      .remark_i(remark),
      .read_i(painting_i || chore.kind == ChoreTally),
      .ply_i(painting_i ? listed_i : tallied),
      .*
  );

  cm_chess_pieces u_pieces (
      .chore_i(gomoku ? ChoreNone : chore.kind),
      .state_i(order.arg),
      .any_rook_i(order.kind == OrderShuffle),
      .edit_i(chore.kind == ChoreShuffle ? shuffler_edit : edit_i),
      .done_o(pieces_done),
      .ask_o(pieces_ask),
      .plane_o(plane),
      .answer_i(answer),
      .square_i(painting_i ? square_i : chore.kind == ChoreNone ? handled_i
                : scribe_square | census_square | shuffler_square),
      .*
  );

  cm_shuffler u_shuffler (
      .random_i(random_i[2:0]),
      .chore_i(chore.kind),
      .done_o(shuffler_done),
      .square_o(shuffler_square),
      .edit_o(shuffler_edit),
      .*
  );

  cm_gomoku_stones u_stones (
      .chore_i(gomoku ? chore.kind : ChoreNone),
      .done_o(stones_done),
      .ask_o(stones_ask),
      .answer_i(answer),
      .*
  );

  cm_scribe u_scribe (
      .chore_i(chore.kind),
      .done_o(scribe_done),
      .ask_o(scribe_ask),
      .answer_i(answer),
      .move_i(note_o.move),
      .square_o(scribe_square),
      .piece_i(piece_o),
      .remark_valid_o(remark_valid),
      .remark_o(remark),
      .*
  );

  cm_census u_census (
      .chore_i(chore.kind),
      .done_o(census_done),
      .square_o(census_square),
      .piece_i(piece_o),
      .*
  );

  cm_captures u_captures (
      .chore_i(chore),
      .black_began_i(standing.black_to_move ^ standing.plies[0]),
      .done_o(captures_done),
      .ply_o(tallied),
      .note_i(note_o),
      .last_o(last),
      .*
  );

  // Review never changes the game: at rest the core holds all of it.
  always_ff @(posedge clk_i) begin
    if (!rst_i && steady_o && wish != WishHint) assert (at == standing.plies);
    if (!rst_i) begin
      assert ($onehot0({conductor_ask.valid, survey_ask.valid, thinker_ask.valid, log_ask.valid,
                        pieces_ask.valid, stones_ask.valid, scribe_ask.valid}));
    end
  end
endmodule

`default_nettype wire
