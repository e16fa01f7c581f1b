// The Gomoku core: the command port and the game, around the field, the search and the easy level.
// docs/gomoku.md describes the design; crates/link/src/gomoku gives each command's meaning.
`default_nettype none

module cm_gomoku_core
  import cm_link_pkg::*;
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
#(
    // The cells along one side of the board: 15 or 20.
    parameter int Size = 15,
    // The transposition table has 2**TableBits entries of 54 bits.
    parameter int TableBits = 12
) (
    input  wire logic     clk_i,
    // Synchronous. After it the core clears its tables, and is not ready until then.
    input  wire logic     rst_i,

    // Requests, one at a time: ready stays low until the last response has been taken, and never
    // depends on valid. A request that waits ends a running search.
    input  wire logic     request_valid_i,
    output logic          request_ready_o,
    input  wire request_t request_i,

    // Responses, from a register that holds until it is taken.
    output logic          response_valid_o,
    input  wire logic     response_ready_i,
    output response_t     response_o
);
  if (Size != 15 && Size != 20) begin : g_check
    $error("Size must be 15 or 20");
  end

  // Clearing sweeps the table once and the field at least twice.
  localparam int SweepBits = TableBits > 10 ? TableBits : 10;

  typedef enum logic [3:0] {
    Clear,
    Idle,
    Fetch,     // Waits for the field to settle, and reads the row and the log entry in question.
    Check,
    Execute,
    Settle,    // Waits until a new stone can be read back,
    Judge,     // and for the referee.
    Weigh,     // Waits for the evaluator.
    Evaluate,
    Search,
    Scan       // Waits for the easy level.
  } state_e;

  state_e state_q;
  request_t request_q;
  logic [SweepBits-1:0] sweep_q;
  logic standard_q, announce_q, interrupted_q;
  logic [31:0] seed_q;

  // The game.
  (* no_rw_check *) logic [$bits(cell_t)-1:0] log[LogPlies+1];
  cell_t logged_q;
  logic [9:0] plies_q;
  logic [8:0] stones_q;
  line_t winning;
  logic [1:0] outcome;
  logic white;
  assign white = plies_q[0];
  assign outcome = winning.length != 0 ? (white ? OutcomeBlackWins : OutcomeWhiteWins)
      : stones_q == 9'(Size * Size) ? OutcomeDraw : OutcomeOngoing;

  // The request.
  cell_t named;
  logic [7:0] low;
  assign named = request_q.arg[9:0];
  assign low = request_q.arg[7:0];

  // Orders to the parts, each high for the cycle after Execute.
  logic toggle_q, pass_q, forget_q, write_q, count_q, search_q, scan_q, judge_q;
  cell_t stone_q;
  logic stone_white_q;
  logic [5:0] last_depth_q;
  score_t scan_score_q;

  logic settled, searching, scanning, judging, report, can_win;
  logic node, stop, soft_stop;
  logic [4:0] scan_row, judge_row, peek_row;
  logic [Size-1:0] peek_black, peek_white, winning_row;
  logic [47:0] register, nodes;
  cell_t search_choice, scan_choice;
  score_t search_score, evaluation;
  logic [5:0] search_depth;

  assign request_ready_o = state_q == Idle && !response_valid_o;
  assign peek_row = scanning ? scan_row : judging ? judge_row
      : request_q.opcode == OpReadRow ? low[4:0] : named.row;

  cm_gomoku_engine #(
      .Size     (Size),
      .TableBits(TableBits)
  ) u_engine (
      .clk_i,
      .rst_i,
      .standard_i    (standard_q),
      .white_i       (white),
      .clear_i       (state_q == Clear),
      .sweep_i       (14'(sweep_q)),
      .toggle_i      (toggle_q),
      .cell_i        (stone_q),
      .stone_white_i (stone_white_q),
      .pass_i        (pass_q),
      .settled_o     (settled),
      .can_win_o     (can_win),
      .peek_row_i    (peek_row),
      .peek_black_o  (peek_black),
      .peek_white_o  (peek_white),
      .seed_i        (seed_q),
      .evaluate_i    (state_q == Execute),
      .evaluation_o  (evaluation),
      .start_i       (search_q),
      .last_depth_i  (last_depth_q),
      .busy_o        (searching),
      .choice_o      (search_choice),
      .score_o       (search_score),
      .depth_o       (search_depth),
      .report_o      (report),
      .report_ready_i(!response_valid_o && settled),
      .node_o        (node),
      .stop_i        (stop || interrupted_q),
      .soft_stop_i   (soft_stop)
  );

  cm_gomoku_limits u_limits (
      .clk_i,
      .rst_i,
      .write_i    (write_q),
      .address_i  (low[1:0]),
      .value_i    (request_q.data[47:0]),
      .value_o    (register),
      .start_i    (count_q),
      .running_i  (searching || scanning),
      .node_i     (node),
      .nodes_o    (nodes),
      .stop_o     (stop),
      .soft_stop_o(soft_stop)
  );

  cm_gomoku_easy #(
      .Size(Size)
  ) u_easy (
      .clk_i,
      .rst_i,
      .start_i     (scan_q),
      .white_i     (white),
      .standard_i  (standard_q),
      .seed_i      (seed_q[9:0]),
      .busy_o      (scanning),
      .choice_o    (scan_choice),
      .peek_row_o  (scan_row),
      .peek_black_i(peek_black),
      .peek_white_i(peek_white)
  );

  cm_gomoku_referee #(
      .Size(Size)
  ) u_referee (
      .clk_i,
      .clear_i   (forget_q || state_q == Clear),
      .start_i   (judge_q),
      .cell_i    (stone_q),
      .standard_i(standard_q),
      .busy_o    (judging),
      .line_o    (winning),
      .peek_row_o(judge_row),
      .peek_own_i(stone_white_q ? peek_white : peek_black),
      .row_i     (low[4:0]),
      .row_o     (winning_row)
  );

  task automatic reply(logic [6:0] kind, logic [15:0] arg, logic [63:0] data);
    response_valid_o <= 1'b1;
    response_o <= '{data: data, arg: arg, last: kind != KindReport, kind: kind, id: request_q.id};
    if (kind != KindReport) state_q <= Idle;
  endtask

  // Why the request cannot be carried out, or 0. The check has a cycle of its own.
  logic [3:0] refusal_q;
  function automatic logic [3:0] refusal();
    logic over, free;
    logic [Size-1:0] empty;
    empty = ~(peek_black | peek_white);
    over = outcome != OutcomeOngoing;
    free = named.row < 5'(Size) && 1'(empty >> named.column);
    unique case (request_q.opcode)
      OpStop, OpIdentify, OpStatus, OpEvaluate: return '0;
      OpWriteRegister: begin
        if (request_q.arg == RegisterSeed) return request_q.data[63:32] != 0 ? RefusalBadArgument : '0;
        return request_q.arg >= RegisterCycles || request_q.data[63:48] != 0 ? RefusalBadArgument : '0;
      end
      OpReadRegister: return request_q.arg > RegisterSeed ? RefusalBadArgument : '0;
      OpNewGame: return low > 8'(RuleStandard) ? RefusalBadArgument : '0;
      OpPlace, OpPass: begin
        if (over || request_q.opcode == OpPlace && !free) return RefusalIllegalMove;
        return plies_q == 10'(LogPlies) ? RefusalLogFull : '0;
      end
      OpTakeBack: return plies_q == 0 ? RefusalNothingToUndo : '0;
      OpReadLog: return request_q.arg >= 16'(plies_q) ? RefusalBadArgument : '0;
      OpReadRow: return low >= 8'(Size) ? RefusalBadArgument : '0;
      OpSearch: return low > 8'(MaxLevel) ? RefusalBadArgument : over ? RefusalIllegalMove : '0;
      default: return RefusalUnknownOpcode;
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    if (response_ready_i) response_valid_o <= 1'b0;
    {toggle_q, pass_q, forget_q, write_q, count_q, search_q, scan_q, judge_q} <= '0;
    interrupted_q <= request_valid_i;

    unique case (state_q)
      Clear: begin
        sweep_q <= sweep_q + 1;
        {plies_q, stones_q} <= '0;
        if (sweep_q == '1) begin
          state_q <= Idle;
          if (announce_q) reply(KindDone, '0, '0);
        end
      end

      Idle: begin
        if (request_valid_i && request_ready_o) begin
          request_q <= request_i;
          state_q <= Fetch;
        end
      end

      Fetch: begin
        logged_q <= log[request_q.opcode == OpReadLog ? request_q.arg[9:0] : plies_q-1];
        if (settled) state_q <= Check;
      end

      Check: begin
        refusal_q <= refusal();
        state_q <= Execute;
      end

      Execute: begin
        if (refusal_q != 0) reply(KindRefused, 16'(refusal_q), '0);
        else begin
          unique case (request_q.opcode)
            OpIdentify: reply(KindIdentity, {GameGomoku, LinkVersion}, 64'({8'(TableBits), 8'(Size)}));
            OpWriteRegister: begin
              if (low[2:0] == RegisterSeed[2:0]) seed_q <= request_q.data[31:0];
              else write_q <= 1'b1;
              reply(KindDone, '0, '0);
            end
            OpReadRegister: begin
              unique case (16'(low[2:0]))
                RegisterRule: reply(KindValue, '0, 64'(standard_q));
                RegisterSeed: reply(KindValue, '0, 64'(seed_q));
                default: reply(KindValue, '0, 64'(register));
              endcase
            end
            OpNewGame: begin
              {standard_q, announce_q} <= {low[0], 1'b1};
              state_q <= Clear;
            end
            OpPlace, OpPass: begin
              automatic logic pass = request_q.opcode == OpPass;
              log[plies_q] <= pass ? NoCell : named;
              plies_q <= plies_q + 1;
              stones_q <= stones_q + 9'(!pass);
              {toggle_q, pass_q, stone_q, stone_white_q} <= {!pass, pass, named, white};
              if (pass) reply(KindPlayed, 16'(NoCell), '0);
              else state_q <= Settle;
            end
            OpTakeBack: begin
              automatic logic pass = logged_q == NoCell;
              plies_q <= plies_q - 1;
              stones_q <= stones_q - 9'(!pass);
              {toggle_q, pass_q, stone_q, stone_white_q} <= {!pass, pass, logged_q, !white};
              forget_q <= 1'b1;
              reply(KindPlayed, 16'(logged_q), '0);
            end
            OpReadLog: reply(KindPlayed, 16'(logged_q), '0);
            OpReadRow: reply(KindRow, '0, 64'({20'(winning_row), 20'(peek_white), 20'(peek_black)}));
            OpStatus: begin
              automatic cell_t last = plies_q == 0 ? NoCell : logged_q;
              reply(KindStatus, 16'({white, outcome}), 64'({winning, 16'(last), 16'(plies_q)}));
            end
            OpEvaluate: state_q <= Weigh;
            OpSearch: begin
              // The easy level also makes a five, and opens the game.
              automatic logic easy = low == 0 || can_win;
              {count_q, scan_q, search_q} <= {1'b1, easy, !easy};
              scan_score_q <= can_win ? Win - 1 : '0;
              last_depth_q <= 6'(LevelDepths[low[2:0]]);
              state_q <= easy ? Scan : Search;
            end
            default: reply(KindDone, '0, '0);
          endcase
        end
      end

      Settle: begin
        if (settled && !toggle_q) begin
          judge_q <= 1'b1;
          state_q <= Judge;
        end
      end

      Judge: if (!judge_q && !judging) reply(KindPlayed, 16'(stone_q), '0);

      Weigh: state_q <= Evaluate;

      Evaluate: reply(KindValue, '0, {48'd0, evaluation});

      Search: begin
        if (search_q || response_valid_o || searching && !report || !settled) begin
          // The search has nothing to say, or must wait to say it.
        end else if (search_choice == NoCell) begin
          scan_q <= 1'b1;
          state_q <= Scan;
        end else begin
          reply(report ? KindReport : KindBest, {search_depth, search_choice}, {nodes, search_score});
        end
      end

      Scan: if (!scan_q && !scanning) reply(KindBest, 16'(scan_choice), {nodes, scan_score_q});

      default: state_q <= Idle;
    endcase

    if (rst_i) begin
      state_q <= Clear;
      {sweep_q, standard_q, seed_q, announce_q, response_valid_o} <= '0;
      {toggle_q, write_q, search_q, scan_q} <= '0;
    end
  end
endmodule

`default_nettype wire
