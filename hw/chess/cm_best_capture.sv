// Each cell yields its capture value, victim minus cheapest aggressor, and the tree finds the best:
// bit by bit from the top, cells that lack a bit which another has drop out. The search does not
// use it, so it is built small and takes 30 cycles.
`default_nettype none

module cm_best_capture
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_moves_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // The inputs hold while busy_o, which rises after start_i.
    input wire logic     start_i,
    input wire pieces_t  pieces_i,
    input wire attacks_t attacks_i,

    output logic       busy_o,
    // The cells with the best value, and that value in pawns.
    output plane_t     winners_o,
    output logic [7:0] gain_o
);
  // Cells count from the worst capture, so that values are unsigned.
  localparam int Offset = 8;
  localparam int Bits = 5;
  localparam logic [4:0][3:0] Values = {4'd9, 4'd5, 4'd3, 4'd1, 4'd0};

  // The bit being asked for, and the aggressors that cells are weighing, dearest first.
  logic [Bits-1:0] asking_q, best_q;
  logic [2:0] aggressor_q;
  logic narrowing_q;
  // That bit of each cell's value.
  plane_t bit_q;

  assign busy_o = asking_q != '0;
  assign gain_o = 8'(best_q) - 8'(Offset);

  function automatic logic value_bit(int victim);
    return (asking_q & (Bits'(Offset) + Bits'(Values[victim]) - Bits'(Values[aggressor_q]))) != '0;
  endfunction

  always_ff @(posedge clk_i) begin : narrow
    plane_t attacked, reply;
    if (start_i) begin
      {asking_q, aggressor_q, narrowing_q, best_q} <= {1'b1, (Bits - 1)'(0), 3'd4, 1'b0, Bits'(0)};
      winners_o <= pieces_i.theirs & our_attacks(attacks_i);
    end else if (busy_o && !narrowing_q) begin
      attacked = plane_if(aggressor_q == 3'd4, '1) |
          plane_if(aggressor_q == 3'd3, attacks_i.rook_files | attacks_i.rook_ranks) |
          plane_if(aggressor_q == 3'd2, attacks_i.knight | attacks_i.bishop) |
          plane_if(aggressor_q == 3'd1, attacks_i.pawn_east | attacks_i.pawn_west) |
          plane_if(aggressor_q == 3'd0, attacks_i.king);
      // A victim is no king, so two tests of its role's bits tell the four values apart.
      reply = pieces_i.role[2] & (plane_if(value_bit(4), pieces_i.role[0]) | plane_if(value_bit(3), ~pieces_i.role[0])) |
          ~pieces_i.role[2] & (plane_if(value_bit(2), pieces_i.role[1]) | plane_if(value_bit(1), ~pieces_i.role[1]));
      bit_q <= attacked & reply | ~attacked & bit_q;
      narrowing_q <= aggressor_q == '0;
      aggressor_q <= aggressor_q == '0 ? 3'd4 : aggressor_q - 3'd1;
    end else if (busy_o) begin
      narrowing_q <= 1'b0;
      asking_q <= asking_q >> 1;
      if ((winners_o & bit_q) != '0) begin
        winners_o <= winners_o & bit_q;
        best_q <= best_q | asking_q;
      end
    end
    if (rst_i) asking_q <= '0;
  end
endmodule

`default_nettype wire
