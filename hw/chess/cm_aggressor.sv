// Finds the piece that makes a pair's next move. The target's rays cross the whole array, so in their
// cycle each rank only names its own first piece, and the ranks are compared after the register.
`default_nettype none

module cm_aggressor
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_moves_pkg::*;
(
    input wire logic clk_i,

    input wire logic find_i,
    input wire logic forget_i,

    // Read with find_i. Once started, the pieces up to the one on done_i have moved.
    input wire pieces_t pieces_i,
    input wire hint_t   hint_i,
    input wire logic    en_passant_i,
    input wire logic    started_i,
    input wire square_t done_i,

    // From the cycle after find_i, and zero after forget_i.
    output square_t from_o,
    // No other piece waits to move.
    output logic    last_o
);
  // By rank: a piece waits, several do, and the first one's file.
  logic [7:0] occupied_q, crowded_q;
  logic [7:0][2:0] files_q;
  logic lowest_first_q;

  assign last_o = !has_several(occupied_q) && crowded_q == '0;

  always_comb begin
    from_o = '0;
    for (int rank = 0; rank < 8; rank++) begin
      if (occupied_q[rank] && (occupied_q & (lowest_first_q ? ~(8'hff << rank) : 8'hfe << rank)) == '0) begin
        from_o |= {3'(rank), files_q[rank]};
      end
    end
  end

  always_ff @(posedge clk_i) begin : find
    plane_t waiting;
    rank_t row;
    if (find_i) begin
      waiting = aggressors(pieces_i, hint_i.pair, en_passant_i);
      if (started_i) waiting &= hint_i.lowest_first ? above(done_i) : ~(above(done_i) | only(done_i));
      for (int rank = 0; rank < 8; rank++) begin
        row = waiting[8*rank+:8];
        crowded_q[rank] <= has_several(row);
        files_q[rank]   <= hint_i.lowest_first ? lowest_of_eight(row) : highest_of_eight(row);
      end
      occupied_q <= ranks_of(waiting);
      lowest_first_q <= hint_i.lowest_first;
    end
    if (forget_i) occupied_q <= '0;
  end
endmodule

`default_nettype wire
