// The console's screens and settings.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_menus
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
#(
    parameter bit HasGomoku = 1'b1
) (
    input  wire logic      clk_i,
    input  wire logic      rst_i,
    // A pulse at the start of vertical blanking.
    input  wire logic      frame_i,

    input  wire choice_t   chosen_i,
    input  wire news_t     news_i,
    input  wire logic      ongoing_i,

    // As on cm_console.
    input  wire logic      restore_i,
    input  wire snapshot_t restored_i,

    output settings_t      settings_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  // The last position stays in full view for this many frames before the menu opens.
  localparam logic [6:0] EndFrames = 7'd90;
  localparam logic [3:0] TopChessLevel = 4'(cm_chess_link_pkg::MaxSkill);
  localparam logic [3:0] TopGomokuLevel = 4'(cm_gomoku_link_pkg::MaxLevel);

  logic [6:0] end_frames_q;
  logic has_own_clock_q;

  function automatic logic [3:0] stepped(input logic [3:0] value, top);
    if (chosen_i.index[0]) return value == '0 ? top : value - 1'b1;
    return value == top ? '0 : value + 1'b1;
  endfunction

  task automatic choose();
    case (chosen_i.item)
      ItemMenuButton, ItemBack: settings_o.screen <= ScreenOptions;
      ItemColours: settings_o.screen <= ScreenColours;
      ItemSetUp: settings_o.screen <= ScreenSetUp;
      ItemStartScreen: settings_o.screen <= ScreenStart;
      ItemResume, ItemOutsideMenu, ItemNewGame, ItemCancel, ItemTakeBack, ItemFirst, ItemPrevious,
          ItemNext, ItemLast:
        settings_o.screen <= ScreenPlay;
      ItemChess, ItemChess960:
        {settings_o.gomoku, settings_o.chess960} <= {1'b0, chosen_i.item == ItemChess960};
      ItemGomoku: settings_o.gomoku <= HasGomoku;
      ItemRule: settings_o.exact_five <= !settings_o.exact_five;
      ItemFlip: settings_o.turned <= !settings_o.turned;
      ItemScore: settings_o.score_hidden <= !settings_o.score_hidden;
      ItemMode: settings_o.mode <= mode_e'(stepped(4'(settings_o.mode), 4'(ModeTwo)));
      ItemLevel: begin
        if (settings_o.gomoku)
          settings_o.gomoku_level <= stepped(settings_o.gomoku_level, TopGomokuLevel);
        else settings_o.chess_level <= stepped(settings_o.chess_level, TopChessLevel);
      end
      ItemClock: settings_o.clock <= stepped(settings_o.clock, OwnClock - 4'(!has_own_clock_q));
      ItemSquares: settings_o.squares <= 2'(stepped(4'(settings_o.squares), 4'd3));
      ItemWhite: settings_o.white <= 2'(stepped(4'(settings_o.white), 4'd3));
      ItemBlack: settings_o.black <= 2'(stepped(4'(settings_o.black), 4'd3));
      default: ;
    endcase
  endtask

  task automatic restore();
    has_own_clock_q <= restored_i.clock == OwnClock;
    settings_o <= '{
        screen: settings_o.screen,
        gomoku: HasGomoku && restored_i.gomoku,
        mode: mode_e'(restored_i.mode),
        chess_level: restored_i.chess_level,
        gomoku_level: restored_i.gomoku_level,
        squares: restored_i.squares,
        white: restored_i.white,
        black: restored_i.black,
        turned: restored_i.turned,
        score_hidden: restored_i.score_hidden,
        clock: restored_i.clock,
        chess960: restored_i.chess960,
        exact_five: restored_i.exact_five
    };
  endtask

  // A player who has gone on to something else is not interrupted.
  task automatic count_to_the_end_menu();
    if (ongoing_i) begin
      end_frames_q <= EndFrames;
    end else if (chosen_i.item != ItemNone) begin
      end_frames_q <= '0;
    end else if (frame_i && end_frames_q != '0 && settings_o.screen == ScreenPlay) begin
      end_frames_q <= end_frames_q - 1'b1;
      if (end_frames_q == 7'd1) settings_o.screen <= ScreenOptions;
    end
  endtask

  // Not always_ff: Verilator 5.052 takes the tasks for other processes.
  always @(posedge clk_i) begin
    if (rst_i) begin
      settings_o              <= '0;
      settings_o.chess_level  <= TopChessLevel >> 1;
      settings_o.gomoku_level <= TopGomokuLevel >> 1;
      has_own_clock_q         <= 1'b0;
      end_frames_q            <= EndFrames;
    end else begin
      count_to_the_end_menu();
      if (chosen_i.item != ItemNone) choose();
      if (news_i.began && settings_o.screen == ScreenSetUp) settings_o.screen <= ScreenPlay;
      if (restore_i) restore();
    end
  end
endmodule

`default_nettype wire
