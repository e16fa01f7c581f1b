// Tells the host which root move a long main search is working on. It never delays the search: a reply
// that has not been taken when the next root move is made, or the root ends, is dropped.
`default_nettype none

module cm_root_reporter
  import cm_link_pkg::*;
  import cm_chess_link_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // It holds for a whole search.
    input wire logic        asked_i,
    // In pick: the main search enters a child of the root, after so many of its moves and so many nodes.
    input wire logic        enters_i,
    input wire move_t       move_i,
    input wire logic [8:0]  moves_i,
    input wire logic [47:0] nodes_i,
    input wire logic        root_ends_i,

    // As on cm_deepening, which has no reply until the root ends.
    output logic      reply_valid_o,
    input  wire logic reply_ready_i,
    output response_t reply_o
);
  move_t move_q;
  logic [8:0] number_q;

  assign reply_o = '{data: {32'(move_q), 32'(number_q)}, arg: '0, last: 1'b0, kind: KindValue, id: '0};

  always_ff @(posedge clk_i) begin
    if (reply_ready_i || root_ends_i) reply_valid_o <= 1'b0;
    if (asked_i && enters_i) begin
      {reply_valid_o, move_q, number_q} <= {nodes_i >> RootMoveQuietBits != '0, move_i, moves_i + 9'd1};
    end
    if (rst_i) reply_valid_o <= 1'b0;
  end
endmodule

`default_nettype wire
