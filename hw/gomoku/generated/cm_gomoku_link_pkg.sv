// The Gomoku core's codes, registers and limits.
// Generated from crates/link by `cargo xtask generate`: do not edit.

// No design uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_gomoku_link_pkg;
  localparam int StackPlies = 64;
  localparam int MaxDepth = 48;
  localparam int LogPlies = 1023;
  localparam int MaxLevel = 4;
  localparam int LevelDepths[MaxLevel+1] = '{0, 1, 3, 6, 48};

  typedef logic signed [15:0] score_t;

  // h8 is row 7, column 7. All ones is no cell.
  typedef struct packed {
    logic [4:0] row;
    logic [4:0] column;
  } cell_t;

  // A length of 0 is no line.
  typedef struct packed {
    logic [3:0] length;
    logic [1:0] direction;
    cell_t      first;
  } line_t;

  // The data of a Row reply: bit c of each mask is column c.
  typedef struct packed {
    logic [3:0]  unused;
    logic [19:0] winning;
    logic [19:0] white;
    logic [19:0] black;
  } row_reply_t;

  // The data of a Status reply. Its arg holds the outcome in bits 0-1 and White's turn in bit 2.
  typedef struct packed {
    logic [15:0] unused;
    line_t       winning;
    logic [15:0] last;
    logic [15:0] plies;
  } status_reply_t;

  localparam cell_t NoCell = '1;
  localparam score_t Win = 16'sd16000;
  localparam score_t WinBound = 16'sd15744;

  localparam logic [7:0] OpNewGame = 8'h40;
  localparam logic [7:0] OpPlace = 8'h41;
  localparam logic [7:0] OpPass = 8'h42;
  localparam logic [7:0] OpTakeBack = 8'h43;
  localparam logic [7:0] OpReadLog = 8'h44;
  localparam logic [7:0] OpReadRow = 8'h45;
  localparam logic [7:0] OpStatus = 8'h46;
  localparam logic [7:0] OpEvaluate = 8'h47;
  localparam logic [7:0] OpSearch = 8'h50;

  localparam logic [6:0] KindPlayed = 7'h40;
  localparam logic [6:0] KindRow = 7'h41;
  localparam logic [6:0] KindStatus = 7'h42;
  localparam logic [6:0] KindReport = 7'h50;
  localparam logic [6:0] KindBest = 7'h51;

  localparam logic [0:0] RuleFreestyle = 1'h0;
  localparam logic [0:0] RuleStandard = 1'h1;

  localparam logic [1:0] OutcomeOngoing = 2'h0;
  localparam logic [1:0] OutcomeBlackWins = 2'h1;
  localparam logic [1:0] OutcomeWhiteWins = 2'h2;
  localparam logic [1:0] OutcomeDraw = 2'h3;

  localparam logic [1:0] DirectionRow = 2'h0;
  localparam logic [1:0] DirectionColumn = 2'h1;
  localparam logic [1:0] DirectionDiagonal = 2'h2;
  localparam logic [1:0] DirectionAntidiagonal = 2'h3;

  localparam logic [15:0] RegisterNodeLimit = 16'h0;
  localparam logic [15:0] RegisterSoftNodeLimit = 16'h1;
  localparam logic [15:0] RegisterCycleLimit = 16'h2;
  localparam logic [15:0] RegisterCycles = 16'h3;

  localparam logic [15:0] RegisterRule = 4;
  localparam logic [15:0] RegisterSeed = 5;
endpackage
/* verilator lint_on UNUSEDPARAM */
