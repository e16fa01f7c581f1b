// The easy level: one pass over the cells, one a clock. The board streams through a delay line with
// a wall after each row, so every neighbour of the cell in the middle is at a fixed tap.
`default_nettype none

module cm_gomoku_easy
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
#(
    parameter int Size = 15
) (
    input  wire logic            clk_i,
    input  wire logic            rst_i,

    // The board must have an empty cell. choice_o is the best when busy_o falls: of equals, the one
    // whose number is least once the seed has flipped its bits.
    input  wire logic            start_i,
    input  wire logic            white_i,
    input  wire logic            standard_i,
    input  wire cell_t           seed_i,
    output logic                 busy_o,
    output cell_t                choice_o,

    // See cm_gomoku_lines.
    output logic [4:0]           peek_row_o,
    input  wire logic [Size-1:0] peek_black_i,
    input  wire logic [Size-1:0] peek_white_i
);
  localparam int Stride = Size + 1;
  localparam int Middle = Reach * (Stride + 1);
  localparam int Steps[4] = '{1, Stride, Stride + 1, Stride - 1};

  // A wall is a stone of both colours.
  logic [2*Middle:0] black_q, white_q;
  // The cell being fetched, the one arriving, and those in the scorer's three stages.
  cell_t fetched_q, arriving_q, middle_q, scored_q, summed_q;
  logic scored_empty_q, summed_empty_q, scored_win_q;
  logic signed [14:0] run_scores_q[8];
  logic [17:0] runs, sum_q, best_q;

  cm_gomoku_sum #(.Terms(8), .Bits(15)) u_runs (.terms_i(run_scores_q), .sum_o(runs));

  assign peek_row_o = fetched_q.row;

  function automatic cell_t following(cell_t at);
    return at.column == 5'(Size) ? {at.row + 5'd1, 5'd0} : {at.row, at.column + 5'd1};
  endfunction

  // The stones of a colour that follow the middle cell, and whether an empty cell ends them.
  function automatic logic [3:0] run(logic white, int step);
    run = {3'(Reach), 1'b0};
    for (int away = Reach; away > 0; away--) begin
      if ({white_q[Middle+away*step], black_q[Middle+away*step]} != {white, !white}) begin
        run = {3'(away - 1), !white_q[Middle+away*step] && !black_q[Middle+away*step]};
      end
    end
  endfunction

  function automatic logic [14:0] run_score(logic [3:0] stones, logic [1:0] open_ends);
    unique case (stones)
      4'd1: return open_ends != 2'b00 ? 10 : 0;
      4'd2: return open_ends == 2'b11 ? 200 : open_ends != 2'b00 ? 50 : 10;
      4'd3: return open_ends == 2'b11 ? 2000 : open_ends != 2'b00 ? 500 : 100;
      default: return 0;
    endcase
  endfunction

  // The square of a coordinate's distance from the nearer edge.
  function automatic logic [6:0] centrality(logic [4:0] at);
    centrality = '0;
    for (int inset = 1; 2 * inset < Size; inset++) begin
      if (at == 5'(inset) || at == 5'(Size - 1 - inset)) centrality = 7'(inset * inset);
    end
  endfunction

  always_ff @(posedge clk_i) begin
    if (busy_o) begin
      automatic logic wall = arriving_q.row >= 5'(Size) || arriving_q.column == 5'(Size);
      automatic logic [7:0] central = 8'(centrality(scored_q.row)) + 8'(centrality(scored_q.column));
      fetched_q <= following(fetched_q);
      arriving_q <= fetched_q;
      black_q <= {black_q[2*Middle-1:0], wall || 1'(peek_black_i >> arriving_q.column)};
      white_q <= {white_q[2*Middle-1:0], wall || 1'(peek_white_i >> arriving_q.column)};
      middle_q <= following(middle_q);

      scored_q <= middle_q;
      scored_empty_q <= !black_q[Middle] && !white_q[Middle];
      scored_win_q <= 1'b0;
      for (int i = 0; i < 8; i++) begin
        automatic logic [3:0] ahead = run(i[0], -Steps[i/2]), behind = run(i[0], Steps[i/2]);
        automatic logic [3:0] stones = 4'(ahead[3:1]) + 4'(behind[3:1]);
        automatic logic five = stones == 4 || at_least(stones, 5) && !standard_i;
        run_scores_q[i] <= five ? 15'd10000 : run_score(stones, {ahead[0], behind[0]});
        if (five && i[0] == white_i) scored_win_q <= 1'b1;
      end

      summed_q <= scored_q;
      summed_empty_q <= scored_empty_q;
      sum_q <= scored_win_q ? '1 : runs + 18'(central);

      if (summed_empty_q && ({sum_q, choice_o ^ seed_i} > {best_q, summed_q ^ seed_i} || choice_o == NoCell)) begin
        {choice_o, best_q} <= {summed_q, sum_q};
      end
      if (summed_q.row == 5'(Size)) busy_o <= 1'b0;
    end
    if (start_i) begin
      busy_o <= 1'b1;
      {black_q, white_q} <= '1;
      {fetched_q, scored_q, summed_q, scored_empty_q, summed_empty_q} <= '0;
      arriving_q <= NoCell;
      choice_o <= NoCell;
      // Cell a1 reaches the middle Middle + 2 cycles from now.
      middle_q <= {5'(-Reach - 1), 5'(Stride - Reach - 2)};
    end
    if (rst_i) busy_o <= 1'b0;
  end
endmodule

`default_nettype wire
