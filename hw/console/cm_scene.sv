// The double-buffered scene. Once a frame, while the game is steady, it fills the back buffer from
// the painters; the buffers change places at the end of vertical blanking, so nothing tears.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_scene
  import cm_video_pkg::*;
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
  import cm_layout_pkg::*;
(
    input  wire logic        clk_i,
    // In hardware the same clock. It reads the front buffer, and never dozes.
    input  wire logic        read_clk_i,
    input  wire logic        rst_i,
    // Pulses in vertical blanking: painting is due, and the buffers may change places.
    input  wire logic        paint_i,
    input  wire logic        flip_i,

    // While the game is unsteady the last scene stays up, and only the cursor moves.
    input  wire logic        steady_i,
    input  wire settings_t   settings_i,
    input  wire logic        flipped_i,
    input  wire logic        has_score_i,
    input  wire logic signed [15:0] score_i,
    input  wire point_t      cursor_i,

    // Each index holds for six cycles. It names a letter, and in its low eight bits a tile.
    output logic             painting_o,
    output logic [9:0]       index_o,
    input  wire tile_t       chess_tile_i,
    input  wire tile_t       gomoku_tile_i,
    input  wire letter_t     letter_i,
    input  wire lifted_t     lifted_i,

    // The front buffer. A tile or a letter follows its read by one cycle.
    output scene_t           scene_o,
    output lifted_t          lifted_o,
    output point_t           cursor_o,
    input  wire logic        tile_read_i,
    input  wire logic [7:0]  tile_index_i,
    output tile_t            tile_o,
    input  wire logic        letter_read_i,
    input  wire logic [9:0]  letter_index_i,
    output letter_t          letter_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  localparam logic [2:0] LastPhase = 3'd5;

  (* no_rw_check *) logic [$bits(tile_t)-1:0] tiles[512];
  (* no_rw_check *) logic [$bits(letter_t)-1:0] letters[2048];
  scene_t back_q;
  lifted_t back_lifted_q;

  logic front_q, due_q, painted_q;
  logic [2:0] phase_q;

  // Half a pixel for each centipawn, and less beyond two and a half pawns.
  function automatic logic [8:0] bar_white();
    logic [15:0] lead;
    logic [8:0] half, pixels;
    half = 9'(ChessSize >> 1);
    lead = score_i < 0 ? -score_i : score_i;
    if (!has_score_i) pixels = '0;
    else if (lead < 16'd256) pixels = 9'(lead[7:1]);
    else if (lead < 16'd960) pixels = 9'd96 + 9'(lead[9:3]);
    else pixels = lead < cm_chess_link_pkg::MateBound ? 9'd216 : half;
    return score_i < 0 ? half - pixels : half + pixels;
  endfunction

  function automatic scene_t scene();
    scene.board = settings_i.gomoku ? BoardGomoku : BoardChess;
    if (settings_i.screen == ScreenStart) scene.board = BoardNone;
    scene.flipped = flipped_i;
    scene.dimmed = settings_i.screen == ScreenOptions;
    scene.bar = scene.board == BoardChess && settings_i.screen != ScreenSetUp
        && !settings_i.score_hidden && (settings_i.mode != ModeTwo || has_score_i);
    scene.bar_white = bar_white();
    scene.lines = GomokuLines[settings_i.squares];
    scene.menu = menu_on(settings_i.screen, settings_i.gomoku);
  endfunction

  task automatic paint();
    phase_q <= phase_q == LastPhase ? '0 : phase_q + 1'b1;
    if (phase_q == LastPhase) begin
      index_o <= index_o + 1'b1;
      // The panel is narrower than a menu, whose rows come last and name every tile.
      if (index_o[9:5] < FirstMenuRow && index_o[4:0] == ChessLastColumn)
        index_o <= {index_o[9:5] + 1'b1, 5'b0};
      if (&index_o) begin
        back_q        <= scene();
        back_lifted_q <= lifted_i;
        painting_o    <= 1'b0;
        painted_q     <= 1'b1;
      end
    end
  endtask

  task automatic flip(input lifted_t lifted);
    cursor_o <= cursor_i;
    lifted_o <= lifted;
    if (lifted.dragged) lifted_o.at <= cursor_i;
    if (painted_q) begin
      scene_o   <= back_q;
      front_q   <= !front_q;
      painted_q <= 1'b0;
    end
  endtask

  always_ff @(posedge clk_i) begin
    if (paint_i) due_q <= 1'b1;
    if (flip_i) flip(painted_q ? back_lifted_q : lifted_o);

    if (rst_i) begin
      painting_o <= 1'b0;
      painted_q  <= 1'b0;
      due_q      <= 1'b0;
      front_q    <= 1'b0;
    end else if (painting_o) begin
      paint();
    end else if (due_q && (steady_i || settings_i.screen == ScreenStart)) begin
      painting_o <= 1'b1;
      painted_q  <= 1'b0;
      due_q      <= 1'b0;
      index_o    <= '0;
      phase_q    <= '0;
    end
  end

  // Yosys finds a RAM only where no task touches it.
  always_ff @(posedge read_clk_i) begin
    if (tile_read_i) tile_o <= tiles[{front_q, tile_index_i}];
    if (letter_read_i) letter_o <= letters[{front_q, letter_index_i}];
  end

  always_ff @(posedge clk_i) begin
    if (painting_o && phase_q == LastPhase) begin
      tiles[{!front_q, index_o[7:0]}] <= settings_i.gomoku ? gomoku_tile_i : chess_tile_i;
      letters[{!front_q, index_o}] <= letter_i;
    end
  end
endmodule

`default_nettype wire
