// The console's side of the Gomoku core's command port. It carries out the player's gestures, asks
// for the computer's moves, and after each change reads the board back.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_gomoku_session
  import cm_link_pkg::*;
  import cm_gomoku_link_pkg::*;
  import cm_console_pkg::*;
#(
    // The node limit of every search; the lower levels end sooner, at their depth.
    parameter int Nodes = 2_000_000
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    // No response is taken meanwhile, so that nothing below changes.
    input  wire logic       painting_i,

    output logic            request_valid_o,
    input  wire logic       request_ready_i,
    output request_t        request_o,
    input  wire logic       response_valid_i,
    input  wire response_t  response_i,

    // As on cm_menus.
    input  wire logic       gesture_valid_i,
    input  wire gesture_t   gesture_i,
    input  wire logic       think_i,
    input  wire logic [3:0] level_i,

    // The game, which is whole only while steady_o is high.
    output logic            steady_o,
    output standing_t       standing_o,
    output place_t          last_o,

    // While painting, a cell's stone follows its row and column by one cycle.
    input  wire logic [7:0] place_i,
    output logic            black_o,
    output logic            white_o,
    output logic            winning_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  localparam logic [3:0] LastRow = 4'd14;

  typedef enum logic [2:0] {
    Idle,
    Order,
    ReadStatus,
    ReadRows,
    Prepare,
    Search,
    Stopping
  } state_e;

  state_e state_q;
  logic gesture_waits_q;
  // Winning, white and black, a bit for each column.
  (* no_rw_check *) logic [47:0] rows[16];

  /* verilator lint_off UNUSEDSIGNAL */
  status_reply_t status;
  row_reply_t row;
  /* verilator lint_on UNUSEDSIGNAL */
  assign status = response_i.data;
  assign row = response_i.data;

  function automatic logic [2:0] in_column(input logic [2:0][15:0] masks, input logic [3:0] column);
    return {masks[2][column], masks[1][column], masks[0][column]};
  endfunction

  task automatic ask(input logic [7:0] opcode, input logic [15:0] arg, input logic [31:0] data,
                     input state_e state);
    request_valid_o <= 1'b1;
    request_o <= '{data: 64'(data), arg: arg, opcode: opcode, id: opcode == OpStop ? StopId : '0};
    state_q <= state;
  endtask

  function automatic logic wanted();
    return think_i && !gesture_waits_q && standing_o.verdict == VerdictOngoing;
  endfunction

  function automatic verdict_e verdict();
    if (response_i.kind != KindStatus) return VerdictRefused;
    if (response_i.arg[1:0] == OutcomeOngoing) return VerdictOngoing;
    return response_i.arg[1:0] == OutcomeDraw ? VerdictFullBoard : VerdictFive;
  endfunction

  task automatic take_status();
    standing_o <= {verdict(), !response_i.arg[2], 1'b0, status.plies[9:0]};
    last_o <= {status.last[9:0] != NoCell, status.last[8:5], status.last[3:0]};
    ask(OpReadRow, '0, '0, ReadRows);
  endtask

  task automatic next_row();
    if (request_o.arg[3:0] != LastRow) begin
      ask(OpReadRow, {12'b0, request_o.arg[3:0] + 4'd1}, '0, ReadRows);
    end else begin
      steady_o <= !gesture_waits_q;
      state_q  <= Idle;
    end
  endtask

  // A host may have used the core since the last search, so every limit is written each time.
  task automatic prepare();
    case (request_o.arg)
      RegisterNodeLimit: ask(OpWriteRegister, RegisterSoftNodeLimit, 32'(Nodes / 2), Prepare);
      RegisterSoftNodeLimit: ask(OpWriteRegister, RegisterCycleLimit, '0, Prepare);
      default: ask(OpSearch, 16'(level_i), '0, Search);
    endcase
  endtask

  task automatic take_response();
    case (state_q)
      Order: ask(OpStatus, '0, '0, ReadStatus);
      ReadStatus: take_status();
      ReadRows: next_row();
      Prepare: prepare();
      Search: begin
        if (response_i.kind == KindRefused) standing_o.verdict <= VerdictRefused;
        if (response_i.kind == KindBest && wanted()) begin
          steady_o <= 1'b0;
          ask(OpPlace, 16'(response_i.arg[9:0]), '0, Order);
        end else if (response_i.last) begin
          state_q <= Idle;
        end
      end
      Stopping: if (response_i.id == StopId) state_q <= Idle;
      default: ;
    endcase
  endtask

  // The core refuses a stone on another, or after the end, and the board is read back unchanged.
  task automatic carry_out();
    gesture_waits_q <= 1'b0;
    if (gesture_i.kind == GestureNewGame) ask(OpNewGame, 16'(RuleFreestyle), '0, Order);
    else if (gesture_i.kind == GestureTakeBack) ask(OpTakeBack, '0, '0, Order);
    else if (gesture_i.kind == GesturePress && gesture_i.place.on_board)
      ask(OpPlace, {7'b0, gesture_i.place.row, 1'b0, gesture_i.place.column}, '0, Order);
    else ask(OpStatus, '0, '0, ReadStatus);
  endtask

  task automatic advance();
    if (response_valid_i) begin
      take_response();
    end else if (state_q == Idle) begin
      if (gesture_waits_q) carry_out();
      else if (wanted()) ask(OpWriteRegister, RegisterNodeLimit, 32'(Nodes), Prepare);
    end else if (state_q == Search && !wanted() && !request_valid_o) begin
      ask(OpStop, '0, '0, Stopping);
    end
  endtask

  always_ff @(posedge clk_i) begin
    if (painting_i) {winning_o, white_o, black_o} <= in_column(rows[place_i[7:4]], place_i[3:0]);
    if (state_q == ReadRows && response_valid_i)
      rows[request_o.arg[3:0]] <= {row.winning[15:0], row.white[15:0], row.black[15:0]};
  end

  always_ff @(posedge clk_i) begin
    if (request_ready_i) request_valid_o <= 1'b0;

    if (rst_i) begin
      request_valid_o <= 1'b0;
      standing_o      <= '0;
      gesture_waits_q <= 1'b0;
      steady_o        <= 1'b1;
      state_q         <= Idle;
    end else begin
      if (!painting_i) advance();
      if (gesture_valid_i) begin
        gesture_waits_q <= 1'b1;
        steady_o        <= 1'b0;
      end
    end
  end
endmodule

`default_nettype wire
