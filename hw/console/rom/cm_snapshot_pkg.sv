// What the console shares with a host: its requests' ids, and its snapshot.
// Generated from crates/sim/src/console/numbers.rs by `cargo xtask generate`: do not edit.

// No design uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_snapshot_pkg;
  localparam logic [7:0] IdPlayer = 8'h0;
  localparam logic [7:0] IdStop = 8'h1;
  localparam logic [7:0] IdLook = 8'h2;
  localparam logic [7:0] IdComputer = 8'h3;

  typedef enum logic [2:0] {
    ScreenStart = 3'd0,
    ScreenPlay = 3'd1,
    ScreenOptions = 3'd2,
    ScreenColours = 3'd3,
    ScreenSetUp = 3'd4
  } screen_e;

  typedef enum logic [2:0] {
    EndingNone = 3'd0,
    EndingAgreed = 3'd1,
    EndingWhiteResigned = 3'd2,
    EndingBlackResigned = 3'd3,
    EndingWhiteFlagged = 3'd4,
    EndingBlackFlagged = 3'd5,
    EndingFlagDrawn = 3'd6
  } ending_e;

  typedef struct packed {
    logic [0:0] ticking;
    logic [2:0] ending;
    logic [2:0] screen;
    logic [0:0] exact_five;
    logic [0:0] chess960;
    logic [3:0] black_tenths;
    logic [5:0] black_seconds;
    logic [9:0] black_minutes;
    logic [3:0] white_tenths;
    logic [5:0] white_seconds;
    logic [9:0] white_minutes;
    logic [9:0] increment;
    logic [0:0] timed;
    logic [9:0] base_increment;
    logic [5:0] base_seconds;
    logic [9:0] base_minutes;
    logic [3:0] clock;
    logic [0:0] score_hidden;
    logic [0:0] turned;
    logic [1:0] black;
    logic [1:0] white;
    logic [1:0] squares;
    logic [3:0] gomoku_level;
    logic [3:0] chess_level;
    logic [1:0] mode;
    logic [0:0] gomoku;
  } snapshot_t;

  localparam logic [9:0] MostMinutes = 10'd999;
  localparam logic [3:0] OwnClock = 4'd8;
  localparam logic [9:0] PresetMinutes[8] = '{
    10'h000, 10'h001, 10'h003, 10'h005, 10'h00a, 10'h00f, 10'h01e, 10'h05a
  };
  localparam logic [9:0] PresetIncrements[8] = '{
    10'h000, 10'h000, 10'h002, 10'h003, 10'h005, 10'h00a, 10'h014, 10'h01e
  };
endpackage
/* verilator lint_on UNUSEDPARAM */
