// The levels below full strength. A level searches truly, but not far. It then takes a glance at the
// root in which it notices only some moves, and plays the best of those that is within its margin.
// Level 0 draws its move by lot, and its glance scores just that one.
`default_nettype none

module cm_skill
  import cm_chess_link_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
  import cm_search_pkg::*;
  import cm_chess_tables_pkg::*;
(
    input wire logic clk_i,

    // The limits hold from start_i, when the pieces are the root's, to the search's end.
    input wire limits_t limits_i,
    input wire logic    start_i,
    input wire pieces_t pieces_i,

    // From cm_deepening: the root's best move and score so far, and whether this is the glance.
    input wire move_t  best_i,
    input wire score_t score_i,
    input wire logic   glancing_i,
    output level_t     level_o,
    // Helpers would make a lower level stronger than its rating.
    output logic       alone_o,

    // The move is read in attack, and the key after it in sort.
    input wire beats_t beat_i,
    input wire move_t  move_i,
    input wire key_t   key_i,
    // In pick: -2048 to 2047, by the position and the seed; and for a root move, whether the
    // glance passes it over.
    output score_t    chance_o,
    output logic      overlooks_o
);
  logic signed [15:0] scrambled_q;
  logic [3:0] noticed_q;
  logic unopposed_q, other_move_q;
  logic lower, random, finishes;
  logic [2:0] level;

  assign level = limits_i.skill[2:0];
  assign lower = limits_i.skill < 4'(MaxSkill);
  assign alone_o = lower;
  assign random = limits_i.skill == '0;
  // Well ahead of a king with only pawns, a level knows how to finish.
  assign finishes = !random && unopposed_q && score_i >= WinningScore;

  assign level_o = '{
          first_sight: lower ? SkillDepths[level] : '1,
          sight: lower && finishes ? FinishingDepth : lower ? SkillDepths[level] : '1,
          draws_lots: random && !glancing_i,
          glances: random || lower && !finishes && score_i < MateBound && score_i > -MateBound,
          floor: random ? -Infinity : score_i - 16'(SkillMargins[level])
      };

  assign chance_o = scrambled_q >>> 4;
  assign overlooks_o = glancing_i && (random ? other_move_q : scrambled_q[15:12] >= noticed_q);

  always_ff @(posedge clk_i) begin : draw
    logic [31:0] bits;
    if (start_i) begin
      unopposed_q <= (pieces_i.theirs & ~of_role(pieces_i, RolePawn) & ~of_role(pieces_i, RoleKing)) == '0;
      noticed_q   <= SkillNoticed[level];
    end
    if (beat_i.attack) other_move_q <= move_i != best_i;
    if (beat_i.sort) begin
      bits = key_i[31:0] ^ limits_i.seed;
      scrambled_q <= bits[15:0] * (bits[31:16] | 16'd1);
      // Full strength overlooks nothing.
      assert (lower || !glancing_i);
    end
  end
endmodule

`default_nettype wire
