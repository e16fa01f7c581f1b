// The chess pieces on view, and a second position that is kept while the core tries a new one.
// A plane passes to or from the core a square a cycle, so the pieces can lie in a small RAM.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_chess_pieces
  import cm_chess_link_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
  import cm_session_pkg::*;
(
    input  wire logic        clk_i,
    input  wire logic        rst_i,

    input  wire chore_e      chore_i,
    // What ChoreWrite sends as the link's state, and whether it lets every rook castle, as in Chess960.
    input  wire logic [14:0] state_i,
    input  wire logic        any_rook_i,
    output logic             done_o,
    output ask_t             ask_o,
    output logic [63:0]      plane_o,
    input  wire answer_t     answer_i,

    // With no chore, the piece is that on square_i, in the same cycle.
    input  wire square_t     square_i,
    input  wire edit_t       edit_i,
    output logic [3:0]       piece_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  // A piece, under its bit of the castling plane.
  logic [4:0] pieces[128];

  logic [2:0] plane_q;
  square_t square_q;
  // The plane's first half is over: its request when reading, and its squares when writing.
  logic halfway_q;
  logic [15:0] kept_state_q;
  logic reads, writes, keeps, scans, at_state;
  logic [4:0] word, sent;
  logic [6:0] address;

  assign reads = chore_i == ChoreRead || chore_i == ChoreKeep;
  assign writes = chore_i == ChoreWrite || chore_i == ChorePutBack;
  assign keeps = chore_i == ChoreKeep || chore_i == ChorePutBack;
  assign at_state = plane_q > CastlingPlane;
  assign scans = !at_state && (halfway_q ? reads : writes);
  assign address = reads || writes ? {keeps, square_q} : {1'b0, square_i};
  assign word = pieces[address];
  assign piece_o = word[3:0];
  assign sent = {keeps ? word[4] : any_rook_i && word[2:0] == RoleRook, piece_o};
  assign done_o = at_state && (chore_i == ChoreRead || answer_i.answered);

  always_comb begin
    logic [7:0] id;
    id = chore_i == ChoreWrite ? IdPlayer : IdLook;
    ask_o = '0;
    if (at_state) begin
      if (writes) ask_o = ask(id, OpSetState, keeps ? kept_state_q : 16'(state_i));
      else if (keeps) ask_o = ask(id, OpReadState, '0);
    end else if ((reads || writes) && !scans) begin
      ask_o = ask(id, reads ? OpReadPlane : OpSetPlane, 16'(plane_q));
    end
  end

  always_ff @(posedge clk_i) begin
    if (reads && scans) pieces[address] <= {answer_i.data[square_q], word[4:1]};
    else if (edit_i.write) pieces[address] <= 5'(edit_i.piece);
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || done_o) begin
      {plane_q, halfway_q, square_q} <= '0;
      if (chore_i == ChoreKeep) kept_state_q <= answer_i.data[15:0];
    end else if (reads || writes) begin
      if (scans) begin
        square_q <= square_q + 1'b1;
        plane_o  <= {sent[plane_q], plane_o[63:1]};
      end
      if (scans ? square_q == '1 : answer_i.answered)
        {plane_q, halfway_q} <= {plane_q, halfway_q} + 1'b1;
      assert (!edit_i.write);
    end
  end
endmodule

`default_nettype wire
