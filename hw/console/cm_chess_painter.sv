// Describes the chess board for the scene: each square's colour, mark and piece, and the piece
// that is off its square.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_chess_painter
  import cm_video_pkg::*;
  import cm_chess_link_pkg::*;
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic        clk_i,
    input  wire logic        painting_i,

    input  wire settings_t   settings_i,
    input  wire logic        flipped_i,
    input  wire place_t      hover_i,
    input  wire view_t       view_i,
    input  wire logic [63:0] targets_i,
    input  wire hand_t       hand_i,
    input  wire point_t      glide_i,
    input  wire draft_t      draft_i,
    // The hint, or zero.
    input  wire move_t       hint_i,

    // The piece is that on the square in the same cycle. The tile follows its row and column on
    // the screen by two cycles.
    input  wire logic [7:0]  place_i,
    output square_t          square_o,
    input  wire logic [3:0]  piece_i,
    output tile_t            tile_o,
    // Right once every square has been asked for.
    output lifted_t          lifted_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  localparam ink_t LastMoveInk = {3'd2, 12'hbd4};
  localparam ink_t SelectedInk = {3'd2, 12'h475};
  localparam ink_t HintInk = {3'd3, 12'h5ae};
  localparam ink_t HoverInk = {3'd1, 12'h253};
  localparam ink_t ShadeInk = {3'd2, 12'h112};
  localparam colour_t OfferColour = 12'hbbc;
  localparam colour_t OfferHoverColour = 12'he94;

  square_t square_q;
  logic [3:0] piece_q;
  logic target_q, hovered_q, setting_up;

  assign square_o = turned({place_i[6:4], place_i[2:0]}, flipped_i);
  assign setting_up = settings_i.screen == ScreenSetUp;

  function automatic sprite_t sprite_of(input role_t role);
    case (role)
      RolePawn: return SpritePawn;
      RoleKnight: return SpriteKnight;
      RoleBishop: return SpriteBishop;
      RoleRook: return SpriteRook;
      RoleQueen: return SpriteQueen;
      RoleKing: return SpriteKing;
      default: return SpriteNone;
    endcase
  endfunction

  function automatic palette_t palette_of(input logic black);
    return side_palette(black, settings_i.white, settings_i.black);
  endfunction

  function automatic ink_t highlight();
    if (hand_i.choosing) return ShadeInk;
    if (hand_i.selected && square_q == hand_i.from) return SelectedInk;
    if (target_q && hovered_q) return HoverInk;
    if (setting_up) return '0;
    if (hint_i != '0 && (square_q == hint_i.from || square_q == hint_i.to)) return HintInk;
    if (view_i.ply == '0) return '0;
    if (square_q == view_i.last.move[5:0]) return LastMoveInk;
    return square_q == landing(view_i.last) ? LastMoveInk : '0;
  endfunction

  function automatic logic lifted_from_here();
    if (hand_i.dragging) return square_q == hand_i.from;
    return hand_i.gliding && square_q == hand_i.to;
  endfunction

  function automatic tile_t tile();
    role_t role, offer;
    logic black;
    {black, role} = piece_q;
    offer = hand_i.choosing ? offered_role(hand_i.to, square_q) : RoleNone;

    tile = '0;
    tile.colour = square_q[0] ^ square_q[3] ? LightSquares[settings_i.squares]
                                            : DarkSquares[settings_i.squares];
    tile.colour = over(tile.colour, highlight());
    tile.ghost = hand_i.choosing || (hand_i.dragging && lifted_from_here());
    if (target_q && !hovered_q) tile.mark = role == RoleNone ? MarkDot : MarkCorners;
    if (view_i.in_check && square_q == view_i.king && !hand_i.choosing && !setting_up)
      tile.mark = MarkCheck;

    if (offer != RoleNone) begin
      tile.colour = hovered_q ? OfferHoverColour : OfferColour;
      tile.ghost = 1'b0;
      {black, role} = {view_i.black_to_move, offer};
    end else if (!hand_i.dragging && lifted_from_here()) begin
      {black, role} = {!black, hand_i.victim};
    end
    tile.sprite  = sprite_of(role);
    tile.palette = palette_of(black);
  endfunction

  task automatic look_up();
    square_q  <= square_o;
    piece_q   <= piece_i;
    target_q  <= hand_i.selected && !hand_i.choosing
        && targets_i[aim(hand_i.role == RoleKing, hand_i.from, square_o, targets_i)];
    hovered_q <= hover_i == {1'b1, 1'b0, place_i[6:4], 1'b0, place_i[2:0]};
  endtask

  task automatic lift(input logic [3:0] piece, input logic dragged);
    lifted_o <= {sprite_of(piece[2:0]), palette_of(piece[3]), dragged, glide_i};
  endtask

  always_ff @(posedge clk_i) begin
    if (painting_i) begin
      look_up();
      tile_o <= tile();
      if (!hand_i.dragging && !hand_i.gliding) lift(draft_i.carried, 1'b1);
      else if (lifted_from_here()) lift(piece_q, hand_i.dragging);
    end
  end
endmodule

`default_nettype wire
