// Gets the computer's opinion of the core's position: from the book, or from a search.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_thinker
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
  import cm_session_pkg::*;
#(
    // The node limit of the top level. In chess each level below has half that of the next; in
    // Gomoku the lower levels end sooner, at their depth.
    parameter int ChessNodes  = 8_000_000,
    parameter int GomokuNodes = 2_000_000
) (
    input  wire logic        clk_i,
    input  wire logic        rst_i,
    input  wire logic [31:0] random_i,

    input  wire logic        gomoku_i,
    input  wire logic [3:0]  level_i,
    input  wire logic        black_to_move_i,
    input  wire logic [1:0]  king_at_home_i,

    // Other than WishNone until the pulse of done_o.
    input  wire wish_e       wish_i,
    output logic             done_o,
    // These end a search: the first with no result, and the second with its best so far.
    input  wire logic        abandoned_i,
    input  wire logic        hurry_i,
    // Pulses: the opinion is out of date; only its hint is; the core refused the book's move.
    input  wire logic        forget_i,
    input  wire logic        forget_hint_i,
    input  wire logic        leave_book_i,

    output ask_t             ask_o,
    output logic             stop_o,
    input  wire answer_t     answer_i,

    output opinion_t         opinion_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  // A host may have used the core since the last search, so every limit is written each time.
  typedef enum logic [3:0] {
    Begin,
    ReadKey,
    Book,
    SetSkill,
    AllowMoves,
    SetSeed,
    SetNodes,
    SetSoftNodes,
    SetCycles,
    Search
  } state_e;

  state_e state_q;
  logic out_of_book_q, book_done, book_found, playing;
  logic [11:0] book_move;
  logic [31:0] nodes, seed_q;

  assign playing = wish_i == WishMove;
  // Advice is at full strength, but takes a quarter of the top level's time.
  assign nodes = !gomoku_i ? 32'(ChessNodes) >> (playing ? 4'(MaxSkill) - level_i : 4'd2) | 32'd1
                           : 32'(GomokuNodes) >> (playing ? 0 : 2);
  assign stop_o = state_q == Search && (abandoned_i || (hurry_i && playing));
  assign done_o = state_q == Book ? book_done && book_found : state_q == Search && answer_i.answered;

  cm_chess_book u_book (
      .clk_i,
      .rst_i,
      .start_i(state_q == ReadKey),
      .key_i(answer_i.data[20:0]),
      .chance_i(random_i[2:0]),
      .done_o(book_done),
      .found_o(book_found),
      .move_o(book_move)
  );

  function automatic ask_t asking(input logic [7:0] opcode, input logic [15:0] arg,
                                  input logic [31:0] data);
    asking = ask(IdComputer, opcode, arg);
    asking.data = data;
  endfunction

  function automatic ask_t search();
    logic [15:0] level;
    level = playing ? 16'(level_i) : 16'(cm_gomoku_link_pkg::MaxLevel);
    if (gomoku_i) return asking(cm_gomoku_link_pkg::OpSearch, level, '0);
    return asking(OpSearch, {8'(MaxDepth), 8'd1}, '0);
  endfunction

  if ({RegisterNodeLimit, RegisterSoftNodeLimit, RegisterCycleLimit, RegisterSeed} != {
        cm_gomoku_link_pkg::RegisterNodeLimit,
        cm_gomoku_link_pkg::RegisterSoftNodeLimit,
        cm_gomoku_link_pkg::RegisterCycleLimit,
        cm_gomoku_link_pkg::RegisterSeed
      }) begin : g_check
    $error("The cores must keep their limits and seeds at the same addresses");
  end

  always_comb begin
    case (state_q)
      ReadKey: ask_o = asking(OpReadKey, '0, '0);
      SetSkill: ask_o = asking(OpWriteRegister, RegisterSkill, playing ? 32'(level_i) : MaxSkill);
      AllowMoves: ask_o = asking(OpFilterAll, '0, 32'd1);
      SetSeed: ask_o = asking(OpWriteRegister, RegisterSeed, seed_q);
      SetNodes: ask_o = asking(OpWriteRegister, RegisterNodeLimit, nodes);
      SetSoftNodes: ask_o = asking(OpWriteRegister, RegisterSoftNodeLimit, nodes >> 1);
      SetCycles: ask_o = asking(OpWriteRegister, RegisterCycleLimit, '0);
      Search: ask_o = search();
      default: ask_o = '0;
    endcase
  end

  task automatic take_score();
    opinion_o.kind  <= OpinionScore;
    opinion_o.score <= black_to_move_i ? -answer_i.data[15:0] : answer_i.data[15:0];
  endtask

  task automatic listen();
    if (answer_i.kind == KindLine && answer_i.arg[7:0] == '0) begin
      for (int ply = 0; ply < LineMoves; ply++) opinion_o.line[ply] <= answer_i.data[16*ply+:15];
      opinion_o.king_at_home <= king_at_home_i;
    end else if (answer_i.kind == KindReport || answer_i.kind == cm_gomoku_link_pkg::KindReport) begin
      take_score();
      opinion_o.depth <= answer_i.arg[5:0];
    end else if (answer_i.answered) begin
      opinion_o.advises  <= wish_i == WishHint;
      opinion_o.has_move <= !answer_i.refused && (gomoku_i || answer_i.arg[14:0] != '0);
      opinion_o.move     <= gomoku_i ? 15'(answer_i.arg[9:0]) : answer_i.arg[14:0];
      // The Gomoku core makes a five with no search, and so with no report.
      if (gomoku_i && !answer_i.refused && (!playing || answer_i.data[15:0] != '0)) take_score();
    end
  endtask

  task automatic advance();
    case (state_q)
      Begin: begin
        opinion_o.advises <= 1'b0;
        seed_q            <= playing ? random_i : '0;
        // Level 0 plays at random from its first move.
        if (gomoku_i) state_q <= SetSeed;
        else state_q <= playing && !out_of_book_q && level_i != '0 ? ReadKey : SetSkill;
      end
      Book: begin
        if (book_done) begin
          out_of_book_q <= !book_found;
          state_q       <= book_found ? Begin : SetSkill;
          if (book_found) opinion_o.kind <= OpinionBook;
          {opinion_o.has_move, opinion_o.move} <= {book_found, 15'(book_move)};
        end
      end
      Search: begin
        if (answer_i.fresh && !abandoned_i) listen();
        if (answer_i.answered) state_q <= Begin;
      end
      default: if (answer_i.answered) state_q <= state_e'(state_q + 1'b1);
    endcase
  endtask

  always_ff @(posedge clk_i) begin
    if (wish_i != WishNone) advance();
    else if (!rst_i) assert (state_q == Begin);

    if (leave_book_i) out_of_book_q <= 1'b1;
    if (rst_i || forget_i) out_of_book_q <= 1'b0;
    if (rst_i || forget_i || (forget_hint_i && opinion_o.advises)) begin
      opinion_o.kind    <= OpinionNone;
      opinion_o.advises <= 1'b0;
    end
    if (rst_i) state_q <= Begin;
  end
endmodule

`default_nettype wire
