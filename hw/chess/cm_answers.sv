// Puts together the reply to a command that succeeded, from what the units hold at its end.
`default_nettype none

module cm_answers
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
#(
    parameter int TableBits = 15,
    parameter int NetworkWidth = 32,
    parameter int Searches = 1
) (
    input wire logic clk_i,

    // The answer follows its sources by a cycle while this is high.
    input wire logic     enable_i,
    input wire request_t request_i,

    input wire logic [4:0]  memory_bits_i,
    input wire logic        memory_failed_i,
    input wire logic [47:0] register_i,
    input wire pieces_t     pieces_i,
    input wire state_t      state_i,
    input wire homes_t      homes_i,
    input wire logic [1:0]  can_mate_i,
    input wire key_t        key_i,
    input wire undo_t       undo_i,
    input wire ply_t        ply_i,
    input wire height_t     height_i,
    input wire logic        in_check_i,
    input wire logic        insufficient_i,
    input wire logic        stood_twice_i,
    input wire score_t      evaluation_i,
    input wire logic        walk_succeeded_i,
    input wire logic [47:0] count_i,
    input wire plane_t      targets_i,
    input wire plane_t      capture_targets_i,
    input wire logic [7:0]  capture_gain_i,

    // Its id is not filled in.
    output response_t answer_o
);
  function automatic response_t reply(logic [6:0] kind, logic [15:0] arg, logic [63:0] data);
    return '{data: data, arg: arg, last: 1'b1, kind: kind, id: '0};
  endfunction

  function automatic response_t played_reply(undo_t undo);
    return reply(
        KindPlayed,
        16'(to_move(undo.played, undo.state.black)),
        64'({undo.played.en_passant, undo.played.castles, undo.played.captured, undo.played.role})
    );
  endfunction

  function automatic rank_t castling_rooks(logic black);
    return 8'(state_i.castling[{black, 1'b0}]) << homes_i[black].rooks[0] |
        8'(state_i.castling[{black, 1'b1}]) << homes_i[black].rooks[1];
  endfunction

  function automatic logic [2:0] outcome();
    if (count_i[8:0] == '0) return in_check_i ? OutcomeCheckmate : OutcomeStalemate;
    if (insufficient_i) return OutcomeInsufficientMaterial;
    if (state_i.halfmove_clock >= 7'd100) return OutcomeFiftyMoves;
    return stood_twice_i ? OutcomeRepetition : OutcomeOngoing;
  endfunction

  always_ff @(posedge clk_i) begin : answer
    plane_t plane;
    square_t square;
    if (enable_i) begin
      plane = request_i.opcode == OpStatus ? pieces_i.ours & of_role(pieces_i, RoleKing) : capture_targets_i;
      square = flip_if(state_i.black, highest(plane));
      case (request_i.opcode)
        OpIdentify:
        answer_o <= reply(
            KindIdentity,
            {GameChess, LinkVersion},
            64'({3'(Searches - 1), 2'd0, memory_failed_i, memory_bits_i, 16'(NetworkWidth), 8'(TableBits)})
        );
        OpReadRegister:
        answer_o <= reply(KindValue, '0, request_i.arg == RegisterCanMate ? 64'(can_mate_i) : 64'(register_i));
        OpReadPlane: begin
          if (request_i.arg[1:0] != 2'd3) plane = pieces_i.role[request_i.arg[1:0]];
          else plane = state_i.black ? pieces_i.ours : pieces_i.theirs;
          if (state_i.black) plane = flip(plane);
          if (request_i.arg[2]) plane = {castling_rooks(1'b1), 48'd0, castling_rooks(1'b0)};
          answer_o <= reply(KindValue, '0, plane);
        end
        OpReadState: answer_o <= reply(KindValue, '0, 64'(state_i));
        OpReadKey: answer_o <= reply(KindValue, '0, 64'(key_i));
        OpCommit, OpTakeBack, OpReadLog, OpMake, OpUnmake: answer_o <= played_reply(undo_i);
        OpMakeNext: answer_o <= walk_succeeded_i ? played_reply(undo_i) : reply(KindExhausted, '0, '0);
        OpEvaluate: answer_o <= reply(KindEvaluation, evaluation_i, '0);
        OpBestCapture:
        if (capture_targets_i == '0) answer_o <= reply(KindExhausted, '0, '0);
        else answer_o <= reply(KindCapture, {capture_gain_i, 8'(square)}, '0);
        OpTargets: answer_o <= reply(KindValue, '0, targets_i);
        OpPerft: answer_o <= reply(KindValue, '0, 64'(count_i));
        OpStatus:
        answer_o <= reply(
            KindStatus,
            {8'(square), 3'd0, state_i.black, in_check_i, outcome()},
            {32'(ply_i), 16'(count_i[8:0]), 5'd0, height_i - 11'(ply_i)}
        );
        default: answer_o <= reply(KindDone, '0, '0);
      endcase
    end
  end
endmodule

`default_nettype wire
