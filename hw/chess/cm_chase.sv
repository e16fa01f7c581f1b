// The chase of a bare king: the hunter gains 16 centipawns a step as that king nears a corner and
// the two kings close in.
`default_nettype none

module cm_chase
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic clk_i,

    // Read in attack.
    input wire beat_t      beat_i,
    input wire pieces_t    pieces_i,
    input wire logic [7:0] phase_i,

    // For the side to move, from pick on.
    output logic signed [9:0] score_o
);
  square_t ours_q, theirs_q;
  logic chasing_q, hunted_q;

  // Along the files, or along the ranks.
  function automatic logic [4:0] progress(logic [2:0] ours, logic [2:0] theirs);
    logic [2:0] line, apart;
    line  = hunted_q ? ours : theirs;
    apart = ours > theirs ? ours - theirs : theirs - ours;
    return {2'd0, line[2] ? line[1:0] : ~line[1:0], 1'b0} + {2'd0, ~apart};
  endfunction

  always_ff @(posedge clk_i) begin : chase
    plane_t kings;
    logic hunted;
    logic [4:0] steps;
    if (beat_i.attack) begin
      kings  = of_role(pieces_i, RoleKing);
      hunted = (pieces_i.ours & ~kings) == '0;
      hunted_q  <= hunted;
      chasing_q <= (hunted || (pieces_i.theirs & ~kings) == '0) && phase_i[7:1] != '0;
      ours_q    <= square_of(pieces_i.ours & kings);
      theirs_q  <= square_of(pieces_i.theirs & kings);
    end
    if (beat_i.sort) begin
      steps = progress(ours_q[2:0], theirs_q[2:0]) + progress(ours_q[5:3], theirs_q[5:3]);
      score_o <= !chasing_q ? '0 : {hunted_q ? -6'(steps) : 6'(steps), 4'd0};
    end
  end
endmodule

`default_nettype wire
