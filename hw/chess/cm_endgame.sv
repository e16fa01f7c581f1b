// What no sum of weights knows about endgames: which leads cannot be won, and where to drive a king.
`default_nettype none

module cm_endgame
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
  import cm_ring_pkg::*;
#(
    parameter int Searches = 1
) (
    input wire logic clk_i,

    // The count of the officers follows the rows.
    input wire feed_t     feed_i,
    input wire shelving_t shelving_i,

    // Read in attack.
    input wire beats_t  beat_i,
    input wire pieces_t pieces_i,
    input wire logic    black_i,

    // In pick and probe. What the side to move gains in a chase, in steps of 16 centipawns.
    output logic signed [6:0] chase_o,
    // How often to halve a score that favours the side to move, and one that favours the other.
    output logic [1:0][2:0]   draw_shifts_o
);
  // In pawns. A queen counts ten, so that she is more than a minor piece ahead of two.
  localparam logic [7:0] Minor = 8'd3, Rook = 8'd5, Queen = 8'd10;
  localparam logic [2:0] DeadDraw = 3'd5, LikelyDraw = 3'd3, OppositeBishops = 3'd1;
  // A network finds every such chase won alike, and might as well promote to a rook.
  localparam logic [5:0] QueenSteps = 6'd16;

  typedef struct packed {
    square_t king;
    logic    pawns;
    // All its pawns head for one corner, which the other king holds for good.
    logic    cornered_pawns;
    logic    knights;
    logic    light_bishops;
    logic    dark_bishops;
  } army_t;

  // White's and Black's.
  logic [1:0][7:0] officers_q, stacked;
  row_t removed_q, added_q;
  // Ours and theirs.
  army_t [1:0] armies_q;
  logic black_q;

  function automatic logic [7:0] value_of(row_t row, logic black);
    if (row.black != black) return '0;
    return row.role == RoleQueen ? Queen : row.role == RoleRook ? Rook :
        row.role == RoleKnight || row.role == RoleBishop ? Minor : '0;
  endfunction

  cm_stack #(.Width(16), .Searches(Searches)) u_stack (
      .clk_i,
      .write_i(shelving_i.write),
      .write_place_i(shelving_i.write_place),
      .word_i(officers_q),
      .read_i(shelving_i.read),
      .read_place_i(shelving_i.read_place),
      .word_o(stacked)
  );

  always_ff @(posedge clk_i) begin
    if (feed_i.read) {removed_q, added_q} <= {feed_i.removed, feed_i.added};
    if (feed_i.clear) begin
      officers_q <= '0;
    end else if (feed_i.resumes || feed_i.applies) begin
      for (int black = 0; black < 2; black++) begin
        officers_q[black] <= (feed_i.resumes ? stacked[black] : officers_q[black]) +
            (value_of(added_q, 1'(black)) - value_of(removed_q, 1'(black)));
      end
    end
  end

  function automatic army_t army_of(pieces_t pieces, plane_t side, plane_t last_rank);
    plane_t pawns, bishops, other_king, corner;
    logic light, held;
    army_t army;
    pawns = side & of_role(pieces, RolePawn);
    bishops = side & of_role(pieces, RoleBishop);
    other_king = ~side & of_role(pieces, RoleKing);
    army.king = square_of(side & of_role(pieces, RoleKing));
    army.pawns = pawns != '0;
    army.knights = (side & of_role(pieces, RoleKnight)) != '0;
    army.light_bishops = (bishops & LightSquares) != '0;
    army.dark_bishops = (bishops & ~LightSquares) != '0;
    held = 1'b0;
    for (int file = 0; file < 8; file += 7) begin
      corner = FileA << file & last_rank;
      light = (corner & LightSquares) != '0;
      held |= (pawns & ~(FileA << file)) == '0 && !(light ? army.light_bishops : army.dark_bishops) &&
          (other_king & (corner | king_steps(corner))) != '0;
    end
    // Of the roles, only rook and queen have the top bit without the middle one.
    army.cornered_pawns = held && !army.knights && (side & pieces.role[2] & ~pieces.role[1]) == '0;
    return army;
  endfunction

  function automatic logic [2:0] draw_shift(army_t leader, army_t other, logic [7:0] lead, logic [7:0] rest);
    logic two_knights, opposite;
    two_knights = lead == 2 * Minor && !leader.light_bishops && !leader.dark_bishops;
    opposite = leader.light_bishops && other.dark_bishops || leader.dark_bishops && other.light_bishops;
    if (!leader.pawns) return lead <= Minor || two_knights ? DeadDraw : lead <= rest + Minor ? LikelyDraw : '0;
    if (leader.cornered_pawns) return DeadDraw;
    return lead == Minor && rest == Minor && opposite ? OppositeBishops : '0;
  endfunction

  function automatic logic [2:0] apart(logic [2:0] one, logic [2:0] other);
    return one > other ? one - other : other - one;
  endfunction

  function automatic logic [1:0] outward(logic [2:0] line);
    return line[2] ? line[1:0] : ~line[1:0];
  endfunction

  // The hunter gains as a king with little help nears a corner, and the kings close in.
  function automatic logic [5:0] chase(army_t hunter, army_t hunted, logic [7:0] lead, logic [7:0] rest);
    logic [2:0] file, rank;
    logic [5:0] closeness, cornering;
    {rank, file} = hunted.king;
    closeness = {3'd0, ~apart(file, hunter.king[2:0])} + {3'd0, ~apart(rank, hunter.king[5:3])};
    // Bishop and knight mate only in a corner of the bishop's colour.
    if (lead == 2 * Minor && hunter.knights && (hunter.light_bishops || hunter.dark_bishops)) begin
      cornering = {1'b0, apart(file, hunter.light_bishops ? rank : ~rank), 2'd0};
    end else begin
      cornering = {3'd0, outward(file), 1'b0} + {3'd0, outward(rank), 1'b0} | (lead >= Queen ? QueenSteps : '0);
    end
    return hunted.pawns || rest > Rook || lead < rest + Rook ? '0 : cornering + closeness;
  endfunction

  always_ff @(posedge clk_i) begin : judge
    logic [7:0] ours, theirs;
    if (beat_i.attack) begin
      armies_q <= {army_of(pieces_i, pieces_i.theirs, Rank1), army_of(pieces_i, pieces_i.ours, Rank8)};
      black_q  <= black_i;
    end
    if (beat_i.sort) begin
      {ours, theirs} = {officers_q[black_q], officers_q[!black_q]};
      draw_shifts_o <= {
        draw_shift(armies_q[1], armies_q[0], theirs, ours), draw_shift(armies_q[0], armies_q[1], ours, theirs)
      };
      chase_o <= 7'(chase(armies_q[0], armies_q[1], ours, theirs)) - 7'(chase(armies_q[1], armies_q[0], theirs, ours));
    end
  end
endmodule

`default_nettype wire
