// Planes: 64 cells side by side, bit i being square i. An operation on planes is that operation in
// every cell at once, and a shift is the wiring between neighbours. North is the mover's forward.
package cm_planes_pkg;
  import cm_chess_link_pkg::*;

  typedef logic [63:0] plane_t;
  typedef logic [7:0] rank_t;

  localparam plane_t FileA = 64'h0101_0101_0101_0101;
  localparam plane_t FileH = FileA << 7;
  localparam plane_t Rank1 = 64'hff;
  localparam plane_t Rank3 = Rank1 << 16;
  localparam plane_t Rank8 = Rank1 << 56;
  localparam plane_t LightSquares = 64'h55aa_55aa_55aa_55aa;

  // A direction is what a step adds to a square's number; its negative is the opposite one.
  localparam int North = 8;
  localparam int East = 1;
  localparam int NorthEast = 9;
  localparam int NorthWest = 7;

  function automatic plane_t step(plane_t plane, int direction);
    plane_t shifted;
    shifted = direction > 0 ? plane << direction : plane >> -direction;
    if (direction == East || direction == NorthEast || direction == -NorthWest) shifted &= ~FileA;
    if (direction == -East || direction == -NorthEast || direction == NorthWest) shifted &= ~FileH;
    return shifted;
  endfunction

  // Each cell sends on its own slider's attack, or if it is open the one that it receives.
  // That is one LUT a cell, and seven in a row across the board.
  function automatic plane_t ray(plane_t sliders, plane_t open, int direction);
    plane_t received;
    received = '0;
    for (int hop = 0; hop < 7; hop++) received = step(sliders | received & open, direction);
    return received;
  endfunction

  function automatic plane_t both_ways(plane_t sliders, plane_t open, int direction);
    return ray(sliders, open, direction) | ray(sliders, open, -direction);
  endfunction

  function automatic plane_t straight(plane_t sliders, plane_t open);
    return both_ways(sliders, open, North) | both_ways(sliders, open, East);
  endfunction

  function automatic plane_t diagonal(plane_t sliders, plane_t open);
    return both_ways(sliders, open, NorthEast) | both_ways(sliders, open, NorthWest);
  endfunction

  function automatic plane_t beside(plane_t plane);
    return step(plane, East) | step(plane, -East);
  endfunction

  function automatic plane_t knight_jumps(plane_t knights);
    plane_t one, two;
    one = beside(knights);
    two = step(step(knights, East), East) | step(step(knights, -East), -East);
    return one << 16 | one >> 16 | two << 8 | two >> 8;
  endfunction

  function automatic plane_t king_steps(plane_t king);
    plane_t row;
    row = king | beside(king);
    return beside(king) | row << 8 | row >> 8;
  endfunction

  // The board as the other player sees it.
  function automatic plane_t flip(plane_t p);
    return {p[7:0], p[15:8], p[23:16], p[31:24], p[39:32], p[47:40], p[55:48], p[63:56]};
  endfunction

  function automatic square_t flip_if(logic black, square_t square);
    return square ^ {{3{black}}, 3'b000};
  endfunction

  function automatic plane_t plane_if(logic condition, plane_t plane);
    return condition ? plane : '0;
  endfunction

  // A rank line and a file line cross in each cell, which is far smaller than a shifter.
  function automatic plane_t only(square_t square);
    logic [7:0] file;
    file = 8'b1 << square[2:0];
    return {8{file}} & Rank1 << {square[5:3], 3'b000};
  endfunction

  function automatic plane_t above(square_t square);
    logic [7:0] files;
    files = 8'hfe << square[2:0];
    return ~Rank1 << {square[5:3], 3'b000} | {8{files}} & Rank1 << {square[5:3], 3'b000};
  endfunction

  // The square of a plane's only piece: with no priority to settle, a few wide ORs.
  function automatic square_t square_of(plane_t plane);
    return {
      |(plane & {{32{1'b1}}, 32'd0}),
      |(plane & {2{32'hffff_0000}}),
      |(plane & {4{16'hff00}}),
      |(plane & {8{8'hf0}}),
      |(plane & {8{8'hcc}}),
      |(plane & {8{8'haa}})
    };
  endfunction

  function automatic rank_t rank_of(plane_t plane, logic [2:0] rank);
    return plane[{rank, 3'd0}+:8];
  endfunction

  function automatic logic [2:0] highest_of_eight(logic [7:0] bits);
    return {
      bits[7:4] != '0,
      bits[7:6] != '0 || bits[5:4] == '0 && bits[3:2] != '0,
      bits[7] || !bits[6] && (bits[5] || !bits[4] && (bits[3] || !bits[2] && bits[1]))
    };
  endfunction

  function automatic logic [2:0] lowest_of_eight(logic [7:0] bits);
    return ~highest_of_eight({bits[0], bits[1], bits[2], bits[3], bits[4], bits[5], bits[6], bits[7]});
  endfunction

  // Two bits that are set differ in some bit of their places.
  function automatic logic has_several(logic [7:0] bits);
    return |(bits & 8'hf0) && |(bits & 8'h0f) || |(bits & 8'hcc) && |(bits & 8'h33) ||
        |(bits & 8'haa) && |(bits & 8'h55);
  endfunction

  // The ranks that are not empty.
  function automatic logic [7:0] ranks_of(plane_t plane);
    logic [7:0] ranks;
    for (int rank = 0; rank < 8; rank++) ranks[rank] = plane[8*rank+:8] != '0;
    return ranks;
  endfunction

  // The arbitration tree: a priority among the files of each rank, then one among the ranks.
  // About 100 LUTs and five levels. An empty plane gives square 0.
  function automatic square_t highest(plane_t plane);
    square_t winner;
    winner = '0;
    for (int rank = 0; rank < 8; rank++) begin
      if (plane[8*rank+:8] != '0) winner = {3'(rank), highest_of_eight(plane[8*rank+:8])};
    end
    return winner;
  endfunction
endpackage
