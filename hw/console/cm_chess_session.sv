// The console's side of the chess core's command port. It carries out the player's orders, gets
// the computer's moves from the book or a search, and after each change reads the game back.
`default_nettype none

module cm_chess_session
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_console_pkg::*;
#(
    // The node limit of the top level. Each level below has half that of the next.
    parameter int Nodes = 8_000_000
) (
    input  wire logic        clk_i,
    input  wire logic        rst_i,
    // No response is taken meanwhile, so that nothing below changes.
    input  wire logic        painting_i,
    input  wire logic [31:0] random_i,

    output logic             request_valid_o,
    input  wire logic        request_ready_i,
    output request_t         request_o,
    input  wire logic        response_valid_i,
    input  wire response_t   response_i,

    // One request for the core, held until the pulse of order_done_o. It ends any thinking. By
    // then the game has been read back, and illegal_o says whether the core refused a move.
    input  wire logic        order_valid_i,
    input  wire logic [7:0]  order_opcode_i,
    input  wire move_t       order_arg_i,
    output logic             order_done_o,
    output logic             illegal_o,

    input  wire logic        think_i,
    input  wire logic [3:0]  level_i,
    // The computer keeps its move until the player's piece has arrived.
    input  wire logic        gliding_i,
    // A pulse, for either side, when the board shows a new move: last_o, which took victim_o.
    output logic             moved_o,
    output role_t            victim_o,

    // The game, which is whole only while steady_o is high.
    output logic             steady_o,
    output standing_t        standing_o,
    output logic [3:0][63:0] planes_o,
    output logic [63:0]      targets_o,
    output square_t          king_o,
    output note_t            last_o,
    output opinion_t         opinion_o,
    output logic [8:0]       first_listed_o,

    // One cycle after note_read_i, a move of the list; those from 2 * ListedMoves are the line.
    input  wire logic        note_read_i,
    input  wire logic [4:0]  note_index_i,
    output note_t            note_o
);
  localparam logic [4:0] ListedPlies = 5'(2 * ListedMoves);

  typedef enum logic [3:0] {
    Idle,
    Order,
    ReadStatus,
    ReadPlanes,
    NextNote,
    ReadNote,
    ReadKey,
    Book,
    Prepare,
    Search,
    Stopping,
    Chosen,
    Reply
  } state_e;

  state_e state_q;
  logic [4:0] step_q;
  logic ordered_q, committed_q, out_of_book_q, from_book_q;
  move_t chosen_q;
  // The list starts with White's move, which a game that Black began does not have.
  logic [10:0] ply_q;
  (* no_rw_check *) logic [$bits(note_t)-1:0] notes[32];
  logic [LineMoves-1:0][14:0] line_q;
  // The kings that stood on e1 and e8 when the line was found.
  logic [1:0] king_at_home_q;

  logic book_start_q, book_done, book_found;
  logic [20:0] key_q;
  logic [11:0] book_move;

  cm_chess_book u_book (
      .clk_i,
      .rst_i,
      .start_i(book_start_q),
      .key_i(key_q),
      .chance_i(random_i[2:0]),
      .done_o(book_done),
      .found_o(book_found),
      .move_o(book_move)
  );

  task automatic ask(input logic [7:0] opcode, input logic [15:0] arg, input logic [31:0] data,
                     input state_e state);
    request_valid_o <= 1'b1;
    request_o <= '{data: 64'(data), arg: arg, opcode: opcode, id: opcode == OpStop ? StopId : '0};
    state_q <= state;
  endtask

  function automatic logic refused();
    return response_i.kind == KindRefused;
  endfunction

  function automatic note_t played();
    return {response_i.data[6], response_i.data[5:3] != RoleNone, response_i.data[2:0],
            response_i.arg[14:0]};
  endfunction

  function automatic verdict_e verdict();
    if (refused() || response_i.data[39:32] != '0) return VerdictRefused;
    case (response_i.arg[2:0])
      OutcomeCheckmate: return VerdictCheckmate;
      OutcomeStalemate: return VerdictStalemate;
      OutcomeInsufficientMaterial: return VerdictMaterial;
      OutcomeFiftyMoves: return VerdictFiftyMoves;
      OutcomeRepetition: return VerdictRepetition;
      default: return response_i.data[9:0] == 10'(LogPlies) ? VerdictLogFull : VerdictOngoing;
    endcase
  endfunction

  function automatic logic black_began();
    return standing_o.black_to_move ^ standing_o.plies[0];
  endfunction

  function automatic logic [8:0] first_listed();
    logic [9:0] moves;
    moves = 10'((11'(standing_o.plies) + 11'(black_began()) + 11'd1) >> 1);
    return moves > 10'(ListedMoves) ? 9'(moves - 10'(ListedMoves)) : '0;
  endfunction

  // Four plies are too few for a rook to take the king's place and then go to a corner.
  function automatic note_t line_note(input move_t move);
    logic castles;
    castles = move.from[2:0] == 3'd4 && (move.to[2:0] == 3'd0 || move.to[2:0] == 3'd7)
        && move.to[5:3] == {3{move.from[5]}} && move.from[5:3] == move.to[5:3]
        && king_at_home_q[move.from[5]];
    return {castles, 1'b0, RoleNone, move};
  endfunction

  // A host may have used the core since the last search, so every limit is written each time.
  task automatic prepare(input logic [2:0] step);
    logic [31:0] nodes;
    nodes = 32'(Nodes) >> (4'(MaxSkill) - level_i) | 32'd1;
    step_q <= 5'(step) + 1'b1;
    case (step)
      3'd0: ask(OpWriteRegister, RegisterSkill, 32'(level_i), Prepare);
      3'd1: ask(OpWriteRegister, RegisterSeed, random_i, Prepare);
      3'd2: ask(OpWriteRegister, RegisterNodeLimit, nodes, Prepare);
      3'd3: ask(OpWriteRegister, RegisterSoftNodeLimit, nodes >> 1, Prepare);
      3'd4: ask(OpWriteRegister, RegisterCycleLimit, '0, Prepare);
      3'd5: ask(OpFilterAll, '0, 32'd1, Prepare);
      default: ask(OpSearch, {8'(MaxDepth), 8'd1}, '0, Search);
    endcase
  endtask

  task automatic read_back();
    committed_q <= request_o.opcode == OpCommit && !refused();
    // A pawn taken in passing is not on the square where its captor lands.
    victim_o <= response_i.data[7:6] != '0 ? RoleNone : response_i.data[5:3];
    ask(OpStatus, '0, '0, ReadStatus);
  endtask

  task automatic rest();
    steady_o <= 1'b1;
    state_q  <= Idle;
  endtask

  task automatic take_response();
    case (state_q)
      Order: begin
        illegal_o <= refused() && response_i.arg[3:0] == RefusalIllegalMove;
        if (order_opcode_i == OpTargets) targets_o <= response_i.data;
        if (order_opcode_i == OpTakeBack || order_opcode_i == OpNewGame) begin
          opinion_o.kind <= OpinionNone;
          out_of_book_q  <= 1'b0;
        end
        read_back();
      end
      Reply: begin
        // The book holds only part of each key, so its move can be meant for another position.
        if (refused()) out_of_book_q <= 1'b1;
        else if (from_book_q) opinion_o.kind <= OpinionBook;
        read_back();
      end
      ReadStatus: begin
        standing_o <= {
          verdict(), response_i.arg[4], response_i.arg[3] && !refused(), response_i.data[9:0]
        };
        king_o <= response_i.arg[13:8];
        last_o <= '0;
        ask(OpReadPlane, '0, '0, ReadPlanes);
      end
      ReadPlanes: begin
        for (int plane = 0; plane < 4; plane++) begin
          if (request_o.arg[1:0] == 2'(plane)) planes_o[plane] <= response_i.data;
        end
        first_listed_o <= first_listed();
        ply_q <= 11'({first_listed_o, 1'b0}) - 11'(black_began());
        step_q <= '0;
        if (request_o.arg[1:0] == 2'd3) state_q <= NextNote;
        else ask(OpReadPlane, {14'b0, request_o.arg[1:0] + 2'd1}, '0, ReadPlanes);
      end
      ReadNote: begin
        last_o  <= refused() ? '0 : played();
        state_q <= NextNote;
      end
      ReadKey: begin
        key_q        <= response_i.data[20:0];
        book_start_q <= 1'b1;
        state_q      <= Book;
      end
      Prepare: prepare(step_q[2:0]);
      Search: begin
        if (response_i.kind == KindLine && response_i.arg[7:0] == '0) begin
          for (int ply = 0; ply < LineMoves; ply++) line_q[ply] <= response_i.data[16*ply+:15];
          king_at_home_q <= {
            3'(piece_on(planes_o, 6'o74)) == RoleKing, 3'(piece_on(planes_o, 6'o04)) == RoleKing
          };
        end else if (response_i.kind == KindReport) begin
          opinion_o <= {
            OpinionScore,
            standing_o.black_to_move ? -response_i.data[15:0] : response_i.data[15:0],
            response_i.arg[5:0]
          };
        end else if (refused()) begin
          standing_o.verdict <= VerdictRefused;
          rest();
        end else if (response_i.last) begin
          chosen_q    <= response_i.arg[14:0];
          from_book_q <= 1'b0;
          state_q     <= Chosen;
        end
      end
      Stopping: if (response_i.id == StopId) rest();
      default: ;
    endcase
  endtask

  function automatic logic wanted();
    return think_i && !order_valid_i && standing_o.verdict == VerdictOngoing;
  endfunction

  task automatic advance();
    case (state_q)
      NextNote: begin
        if (step_q == ListedPlies) begin
          order_done_o <= ordered_q;
          moved_o      <= committed_q;
          rest();
        end else begin
          step_q <= step_q + 1'b1;
          ply_q  <= ply_q + 1'b1;
          if (ply_q < 11'(standing_o.plies)) ask(OpReadLog, 16'(ply_q[9:0]), '0, ReadNote);
        end
      end
      Book: begin
        if (book_done && !book_start_q) begin
          chosen_q      <= 15'(book_move);
          from_book_q   <= 1'b1;
          out_of_book_q <= !book_found;
          state_q       <= book_found ? Chosen : Idle;
        end
      end
      Search: if (!wanted() && !request_valid_o) ask(OpStop, '0, '0, Stopping);
      Chosen: begin
        if (!wanted()) begin
          rest();
        end else if (!gliding_i) begin
          steady_o  <= 1'b0;
          ordered_q <= 1'b0;
          ask(OpCommit, 16'(chosen_q), '0, Reply);
        end
      end
      default: ;
    endcase
  endtask

  always_ff @(posedge clk_i) begin
    order_done_o <= 1'b0;
    moved_o      <= 1'b0;
    book_start_q <= 1'b0;
    if (request_ready_i) request_valid_o <= 1'b0;

    if (rst_i) begin
      request_valid_o <= 1'b0;
      standing_o      <= '0;
      opinion_o       <= '0;
      out_of_book_q   <= 1'b0;
      rest();
    end else if (!painting_i) begin
      if (response_valid_i) begin
        take_response();
      end else if (state_q != Idle) begin
        advance();
      end else if (order_valid_i && !order_done_o) begin
        steady_o  <= 1'b0;
        ordered_q <= 1'b1;
        ask(order_opcode_i, 16'(order_arg_i), '0, Order);
      end else if (wanted()) begin
        // Level 0 plays at random from its first move.
        if (out_of_book_q || level_i == '0) prepare('0);
        else ask(OpReadKey, '0, '0, ReadKey);
      end
    end
  end

  // A place in the list is cleared as it is passed, and filled if the log has its move.
  always_ff @(posedge clk_i) begin
    if (state_q == NextNote || state_q == ReadNote) begin
      notes[step_q-5'(state_q == ReadNote)] <= state_q == ReadNote && !refused() ? played() : '0;
    end
    if (note_read_i) begin
      note_o <= notes[note_index_i];
      if (note_index_i >= ListedPlies) note_o <= line_note(line_q[note_index_i[1:0]]);
    end
  end
endmodule

`default_nettype wire
