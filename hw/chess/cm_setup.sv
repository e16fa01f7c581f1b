// Starts a game from the planes on the board: walks the squares to feed every piece to the
// evaluator, checks that the core can hold them, and drops rights that they do not bear out.
`default_nettype none

module cm_setup
  import cm_chess_link_pkg::*;
  import cm_planes_pkg::*;
  import cm_chess_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // start_i also settles the board. The wanted state holds while busy_o, which rises after it.
    input  wire logic   start_i,
    input  wire state_t wanted_i,
    output logic        busy_o,
    // One king and at most 16 pieces a side, no pawn on an end rank, and no role 7.
    output logic        sound_o,

    input  wire pieces_t pieces_i,
    output row_t         counted_o,
    // The castling rights that the pieces counted so far bear out.
    input  wire logic [3:0] rights_i,
    output logic         finish_o,
    output logic         turn_o,
    output state_t       state_o
);
  // The network's biases are the row of role 7, which every position holds once.
  localparam row_t BiasRow = '{black: 1'b0, role: 3'd7, square: '0};

  logic walking_q, finishing_q, faulty_q;
  square_t square_q;
  logic [1:0][6:0] pieces_q;
  logic [1:0] has_king_q;
  state_t state_q;

  assign busy_o   = walking_q || finishing_q || finish_o;
  assign turn_o   = finish_o && wanted_i.black;
  assign sound_o  = !faulty_q && &has_king_q && pieces_q[0] <= 7'd16 && pieces_q[1] <= 7'd16;

  always_comb begin
    state_o = state_q;
    state_o.castling &= rights_i;
  end

  function automatic state_t borne_out(pieces_t pieces, state_t wanted);
    plane_t pawns, empty, passed;
    state_t state;
    pawns = of_role(pieces, RolePawn);
    empty = ~(pieces.ours | pieces.theirs);
    passed = wanted.black ? (pawns & pieces.ours) >> 24 & empty >> 16 :
        (pawns & pieces.theirs) >> 32 & empty >> 40;
    state = wanted;
    state.en_passant &= passed[6'(wanted.en_passant_file)];
    if (!state.en_passant) state.en_passant_file = '0;
    return state;
  endfunction

  always_ff @(posedge clk_i) begin : walk
    role_t role;
    logic black;
    counted_o <= '0;
    finishing_q <= walking_q && &square_q;
    finish_o <= finishing_q;
    if (start_i) begin
      {square_q, pieces_q, has_king_q, faulty_q} <= '0;
      walking_q <= 1'b1;
      counted_o <= BiasRow;
    end else if (walking_q) begin
      role  = role_at(pieces_i, square_q);
      black = pieces_i.theirs[square_q];
      counted_o <= {black, role, square_q};
      square_q  <= square_q + 6'd1;
      walking_q <= !(&square_q);
      if (role != RoleNone) pieces_q[black] <= pieces_q[black] + 7'd1;
      if (role == RoleKing) has_king_q[black] <= 1'b1;
      if (role == 3'd7 || role == RoleKing && has_king_q[black] ||
          role == RolePawn && (square_q[5:3] == '0 || square_q[5:3] == '1)) faulty_q <= 1'b1;
    end
    if (finishing_q) state_q <= borne_out(pieces_i, wanted_i);
    if (rst_i) {walking_q, finishing_q, finish_o} <= '0;
  end
endmodule

`default_nettype wire
