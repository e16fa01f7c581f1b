// The command port: takes a request, checks it, runs its few steps, and replies.
`default_nettype none

module cm_commands
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_walk_pkg::*;
#(
    parameter int NetworkWidth = 32
) (
    input wire logic clk_i,
    input wire logic rst_i,

    input  wire logic      request_valid_i,
    output logic           request_ready_o,
    input  wire request_t  request_i,
    output logic           response_valid_o,
    input  wire logic      response_ready_i,
    output response_t      response_o,

    // The request being carried out, and whether another waits behind it.
    output request_t request_o,
    output logic     waiting_o,

    // The reply to a request that succeeds, from cm_answers. It is read when all units are done.
    input wire response_t answer_i,
    // Any unit is at work; this rises in the cycle after a strobe below.
    input wire logic      busy_i,

    input wire ply_t    ply_i,
    input wire height_t height_i,
    input wire logic    register_exists_i,
    input wire logic    register_fits_i,
    input wire logic    position_sound_i,
    input wire logic    illegal_i,
    input wire logic    walk_succeeded_i,

    // Strobes, one cycle each.
    output logic          select_register_o,
    output logic          write_register_o,
    output weight_write_t weight_o,
    output logic          erase_o,
    output logic [4:0]    load_o,
    output plane_t        plane_o,
    output logic          setup_o,
    output walk_e         walk_o,
    output logic          restart_o,
    output logic          commit_o,
    output logic          recall_o,
    output logic          find_capture_o,
    output logic          count_material_o,
    output logic          search_o,
    output logic          filter_move_o,
    // Clears the tables, the repetition marks, or the root filter.
    output logic [2:0]    sweep_o,

    // A search sends its own replies.
    input  wire logic      search_reply_valid_i,
    output logic           search_reply_ready_o,
    input  wire response_t search_reply_i
);
  localparam logic [2:0] SweepTables = 3'b001, SweepMarks = 3'b010, SweepFilter = 3'b100;
  // A status needs one more frame above the last step.
  localparam ply_t MaxSteps = 6'(StackPlies - 2);

  typedef enum logic [3:0] {
    Idle, Check, Start, LoadStart, Setup, Enter, Vet, Undo, Conclude, Capture, Search, Reply
  } state_e;

  state_e state_q;
  logic has_position_q, silent_q, strobed_q;
  logic [3:0] refusal_q;
  logic [1:0] plane_q;
  logic [2:0] memory_q;

  logic [7:0] opcode;
  logic [15:0] arg;
  logic acts;
  assign opcode = request_o.opcode;
  assign arg = request_o.arg;
  assign acts = !strobed_q && !busy_i;
  assign request_ready_o = state_q == Idle && acts && !response_valid_o;
  assign select_register_o = state_q == Check;
  assign search_reply_ready_o = !response_valid_o;
  assign plane_o = opcode == OpSetPlane ? request_o.data :
      plane_if(load_o[0], StartPlane0) | plane_if(load_o[1], StartPlane1) |
      plane_if(load_o[2], StartPlane2) | plane_if(load_o[3], StartPlane3);
  assign weight_o = {memory_q[0], memory_q[1], memory_q[2], arg[13:0], request_o.data};

  function automatic logic claims_root(logic [7:0] code);
    return code inside {OpCommit, OpTakeBack, OpPerft, OpSearch, OpClearTables};
  endfunction

  // The rows of no piece stay zero.
  function automatic logic is_weight(logic [15:0] address);
    unique case (address[15:14])
      2'd0: return address[8:6] != RoleNone && 5'(address[13:10]) < 5'(NetworkWidth / 8);
      2'd1: return address[8:6] != RoleNone && address[13:10] == '0;
      2'd2: return address[9:4] == '0 && 5'(address[13:10]) < 5'(pools_of(NetworkWidth) / 4);
      2'd3: return 1'b0;
    endcase
  endfunction

  // Why the request cannot be carried out, or zero.
  function automatic logic [3:0] objection();
    logic bad;
    logic [7:0] first_depth;
    first_depth = arg[7:0] & ~ReportFill & ~ReportRootMoves;
    unique case (opcode)
      OpStop, OpIdentify, OpWriteRegister, OpNewGame, OpSetState, OpFilterAll, OpFilterMove: return '0;
      OpReadRegister: return arg == RegisterCanMate && !has_position_q ? RefusalNoPosition : '0;
      OpSetPlane: return arg[7:0] > 8'(CastlingPlane) ? RefusalBadArgument : '0;
      OpWriteWeights: return is_weight(arg) ? '0 : RefusalBadArgument;
      OpClearTables: return has_position_q && ply_i != '0 ? RefusalStepsOpen : '0;
      OpReadPlane: bad = arg[7:0] > 8'(CastlingPlane);
      OpReadLog: bad = arg >= 16'(height_i) - 16'(ply_i);
      OpPerft: bad = arg[7:0] > 8'(MaxDepth);
      OpSearch: bad = first_depth == '0 || first_depth > arg[15:8] || arg[15:8] > 8'(MaxDepth);
      OpReadState, OpReadKey, OpCommit, OpTakeBack, OpMake, OpMakeNext, OpUnmake, OpEvaluate,
      OpBestCapture, OpTargets, OpStatus: bad = 1'b0;
      default: return RefusalUnknownOpcode;
    endcase
    if (!has_position_q) return RefusalNoPosition;
    if (claims_root(opcode) && ply_i != '0) return RefusalStepsOpen;
    if (opcode == OpCommit && height_i == 11'(LogPlies)) return RefusalLogFull;
    if (opcode == OpTakeBack && height_i == '0 || opcode == OpUnmake && ply_i == '0) return RefusalNothingToUndo;
    if (opcode inside {OpMake, OpMakeNext} && ply_i == MaxSteps) return RefusalStackFull;
    return bad ? RefusalBadArgument : '0;
  endfunction

  always_ff @(posedge clk_i) begin
    {write_register_o, erase_o, load_o, setup_o, restart_o, commit_o, recall_o} <= '0;
    {find_capture_o, count_material_o, search_o, filter_move_o, sweep_o} <= '0;
    memory_q <= '0;
    walk_o <= WalkNone;
    waiting_o <= request_valid_i && !request_ready_o;
    if (response_ready_i) response_valid_o <= 1'b0;
    // A unit's busy flag takes a cycle to rise, so each step waits out that cycle.
    strobed_q <= acts && state_q != Idle && state_q != Check;

    if (acts) begin
      unique case (state_q)
        Idle: if (request_valid_i && request_ready_o) {request_o, state_q} <= {request_i, Check};
        Check: begin
          refusal_q <= objection();
          restart_o <= claims_root(opcode) && ply_i == '0;
          state_q   <= Start;
        end
        Start: begin
          state_q <= Reply;
          if (refusal_q == '0) begin
            case (opcode)
              OpReadRegister:
              if (arg == RegisterCanMate) count_material_o <= 1'b1;
              else if (!register_exists_i) refusal_q <= RefusalBadArgument;
              OpWriteRegister:
              if (register_fits_i) write_register_o <= 1'b1;
              else refusal_q <= RefusalBadArgument;
              OpNewGame: {sweep_o, state_q} <= {SweepTables | SweepMarks | SweepFilter, LoadStart};
              OpClearTables: sweep_o <= SweepTables;
              OpSetPlane: load_o <= 5'b1 << arg[2:0];
              OpSetState: {sweep_o, state_q} <= {SweepMarks, Setup};
              OpWriteWeights: memory_q <= 3'b1 << arg[15:14];
              OpFilterAll: sweep_o <= SweepFilter;
              OpFilterMove: filter_move_o <= 1'b1;
              OpEvaluate: walk_o <= WalkStay;
              OpBestCapture: {walk_o, state_q} <= {WalkStay, Capture};
              OpTargets, OpStatus: walk_o <= WalkSurvey;
              OpCommit, OpMake: {walk_o, state_q} <= {WalkFind, Conclude};
              OpMakeNext: walk_o <= WalkNext;
              OpPerft: {walk_o, state_q} <= {WalkPerft, Conclude};
              OpTakeBack, OpUnmake: {recall_o, state_q} <= {opcode == OpTakeBack, Undo};
              OpSearch: {search_o, state_q} <= {1'b1, Search};
              default: ;
            endcase
            if (opcode inside {OpSetPlane, OpSetState, OpWriteWeights}) begin
              {erase_o, has_position_q} <= {has_position_q, 1'b0};
            end
          end
        end
        LoadStart: begin
          {erase_o, load_o} <= {plane_q == '0, 5'b1 << plane_q};
          plane_q <= plane_q + 2'd1;
          request_o.arg <= StartState;
          if (&plane_q) state_q <= Setup;
        end
        Setup: {setup_o, state_q} <= {1'b1, Enter};
        Enter: {restart_o, walk_o, state_q} <= {1'b1, position_sound_i ? WalkStay : WalkNone, Vet};
        Vet: begin
          state_q <= Reply;
          if (position_sound_i && !illegal_i) {has_position_q, walk_o} <= {1'b1, WalkTidy};
          else {erase_o, refusal_q} <= {1'b1, RefusalBadPosition};
        end
        // The move is in the reply before it leaves the stack.
        Undo: {response_o, walk_o, state_q} <= {answer_i, WalkBack, Reply};
        Conclude: begin
          state_q <= Reply;
          if (!walk_succeeded_i) refusal_q <= opcode == OpPerft ? RefusalStopped : RefusalIllegalMove;
          else commit_o <= opcode == OpCommit;
        end
        Capture: {find_capture_o, state_q} <= {1'b1, Reply};
        // The board's registers hold whatever a search made last.
        Search: {walk_o, state_q} <= {WalkStay, Idle};
        Reply: begin
          if (refusal_q != '0) begin
            response_o <= '{data: '0, arg: 16'(refusal_q), last: 1'b1, kind: KindRefused, id: '0};
          end else if (!(opcode inside {OpTakeBack, OpUnmake})) begin
            response_o <= answer_i;
          end
          response_o.id <= request_o.id;
          {response_valid_o, silent_q, state_q} <= {!silent_q, 1'b0, Idle};
        end
        default: state_q <= Idle;
      endcase
    end

    if (search_reply_valid_i && search_reply_ready_o) begin
      response_o <= search_reply_i;
      response_o.id <= request_o.id;
      response_valid_o <= 1'b1;
    end

    // A reset is a NewGame that nobody hears of.
    if (rst_i) begin
      {request_o.opcode, silent_q, state_q} <= {OpNewGame, 1'b1, Check};
      {response_valid_o, has_position_q, strobed_q, plane_q} <= '0;
      // A reset of one cycle may meet a step, whose strobe must not outlive it.
      {write_register_o, erase_o, load_o, setup_o, restart_o, commit_o, recall_o} <= '0;
      {find_capture_o, count_material_o, search_o, filter_move_o, sweep_o, memory_q} <= '0;
      walk_o <= WalkNone;
    end
  end

`ifdef FORMAL
  // At most so many steps remain until the port is idle.
  logic [3:0] steps;
  // A request lacks its last response; a search has yet to send that.
  logic owes_q, searching_q;
  logic [7:0] id_q;

  always_comb begin
    case (state_q)
      Check: steps = 4'd10;
      Start: steps = 4'd9;
      LoadStart: steps = 4'd8 - 4'(plane_q);
      Setup: steps = 4'd4;
      Enter: steps = 4'd3;
      Vet, Undo, Conclude, Capture: steps = 4'd2;
      Search, Reply: steps = 4'd1;
      default: steps = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (response_valid_o && response_ready_i && response_o.last) owes_q <= 1'b0;
    if (request_valid_i && request_ready_o) {owes_q, id_q} <= {1'b1, request_i.id};
    if (search_reply_valid_i && search_reply_ready_o && search_reply_i.last) searching_q <= 1'b0;
    if (search_o) searching_q <= 1'b1;
    if (rst_i) {owes_q, searching_q} <= '0;

    if (!rst_i) begin
      if ($past(!rst_i && steps != '0)) makes_progress: assert ($past(acts) ? steps < $past(steps) : $stable(steps));
      if ($past(!rst_i && !acts) && !busy_i) waits_only_for_units: assert (acts);
      if (steps == '0 && acts) answers_or_listens:
        assert (owes_q ? response_valid_o && response_o.last && !request_ready_o : request_ready_o);
      if (response_valid_o) answers_what_was_asked: assert (owes_q && response_o.id == id_q);
      if ($past(!rst_i && response_valid_o && !response_ready_i)) holds_its_response:
        assert (response_valid_o && $stable(response_o));

      // For the induction.
      assert (state_q <= Reply);
      if (owes_q) assert (request_o.id == id_q);
      if (search_o) assert (state_q == Search && strobed_q && !searching_q && !response_valid_o);
      if (search_o || searching_q) begin
        assert (state_q == Search && owes_q && !(response_valid_o && response_o.last));
      end else if (state_q inside {Idle, Search}) begin
        assert (owes_q == response_valid_o && (!owes_q || response_o.last));
      end else begin
        assert (owes_q != silent_q && !response_valid_o);
      end
      if (silent_q) assert (opcode == OpNewGame && !(state_q inside {Idle, Search}));
      if (silent_q && state_q == Start) assert (refusal_q == '0);
      if (opcode inside {OpTakeBack, OpUnmake}) begin
        assert (state_q inside {Idle, Check, Start, Undo, Reply});
        if (state_q == Reply && refusal_q == '0) assert (response_o.last);
      end
    end
  end
`endif
endmodule

`default_nettype wire
