// Tells the host which root move a long search is working on. It never delays the search: a reply
// that has not been taken when the next root move is made, or the root ends, is dropped.
`default_nettype none

module cm_root_reporter
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // It holds for a whole search.
    input wire logic        asked_i,
    input wire beat_t       beat_i,
    input wire entry_e      entry_i,
    input wire ply_t        ply_i,
    // Read in attack: the move just made, and the moves searched before it.
    input wire move_t       move_i,
    input wire logic [8:0]  moves_i,
    // In pick: a node is entered, after so many.
    input wire logic        node_i,
    input wire logic [47:0] nodes_i,

    // As on cm_deepening, which has no reply while the sequencer is at work.
    output logic      reply_valid_o,
    input  wire logic reply_ready_i,
    output response_t reply_o
);
  move_t move_q;
  logic [8:0] number_q;

  assign reply_o = '{data: {32'(move_q), 32'(number_q)}, arg: '0, last: 1'b0, kind: KindValue, id: '0};

  always_ff @(posedge clk_i) begin
    if (reply_ready_i || beat_i.idle) reply_valid_o <= 1'b0;
    if (asked_i) begin
      if (beat_i.attack && ply_i == '0) {reply_valid_o, move_q, number_q} <= {1'b0, move_i, moves_i + 9'd1};
      if (node_i && ply_i == 6'd1 && entry_i == EntryMove) reply_valid_o <= nodes_i >> RootMoveQuietBits != '0;
    end
    if (rst_i) reply_valid_o <= 1'b0;
  end
endmodule

`default_nettype wire
