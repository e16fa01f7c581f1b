// The chess core's codes, registers and limits.
// Generated from crates/link by `cargo xtask generate`: do not edit.

// No design uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_chess_link_pkg;
  localparam int StackPlies = 64;
  localparam int MaxDepth = 60;
  localparam int LogPlies = 1023;
  localparam int MaxSkill = 8;

  // a1 is 0, b1 is 1, h8 is 63.
  typedef logic [5:0] square_t;
  typedef logic [2:0] role_t;
  typedef logic signed [15:0] score_t;

  // Castling is the king taking its own rook. All zeros is no move.
  typedef struct packed {
    role_t   promotion;
    square_t to;
    square_t from;
  } move_t;

  typedef struct packed {
    logic       searching;
    // Changes with every new line.
    logic [3:0] revision;
    logic [5:0] depth;
    logic [5:0] line_plies;
    score_t     score;
  } progress_t;

  localparam score_t Mate = 16'sd16000;
  localparam score_t MateBound = 16'sd15744;
  localparam logic [63:0] StartPlane0 = 64'h2cff00000000ff2c;
  localparam logic [63:0] StartPlane1 = 64'h7600000000000076;
  localparam logic [63:0] StartPlane2 = 64'h9900000000000099;
  localparam logic [63:0] StartPlane3 = 64'hffff000000000000;
  localparam logic [15:0] StartState = 16'h1e;

  localparam logic [2:0] RoleNone = 3'h0;
  localparam logic [2:0] RolePawn = 3'h1;
  localparam logic [2:0] RoleKnight = 3'h2;
  localparam logic [2:0] RoleBishop = 3'h3;
  localparam logic [2:0] RoleRook = 3'h4;
  localparam logic [2:0] RoleQueen = 3'h5;
  localparam logic [2:0] RoleKing = 3'h6;

  localparam logic [7:0] OpNewGame = 8'h10;
  localparam logic [7:0] OpClearTables = 8'h11;
  localparam logic [7:0] OpSetPlane = 8'h12;
  localparam logic [7:0] OpSetState = 8'h13;
  localparam logic [7:0] OpReadPlane = 8'h14;
  localparam logic [7:0] OpReadState = 8'h15;
  localparam logic [7:0] OpReadKey = 8'h16;
  localparam logic [7:0] OpCommit = 8'h18;
  localparam logic [7:0] OpTakeBack = 8'h19;
  localparam logic [7:0] OpReadLog = 8'h1a;
  localparam logic [7:0] OpMake = 8'h20;
  localparam logic [7:0] OpMakeNext = 8'h21;
  localparam logic [7:0] OpUnmake = 8'h22;
  localparam logic [7:0] OpEvaluate = 8'h23;
  localparam logic [7:0] OpBestCapture = 8'h24;
  localparam logic [7:0] OpTargets = 8'h25;
  localparam logic [7:0] OpStatus = 8'h26;
  localparam logic [7:0] OpPerft = 8'h27;
  localparam logic [7:0] OpSearch = 8'h30;
  localparam logic [7:0] OpFilterAll = 8'h31;
  localparam logic [7:0] OpFilterMove = 8'h32;
  localparam logic [7:0] OpWriteWeights = 8'h33;

  localparam logic [6:0] KindPlayed = 7'h10;
  localparam logic [6:0] KindExhausted = 7'h11;
  localparam logic [6:0] KindEvaluation = 7'h12;
  localparam logic [6:0] KindCapture = 7'h13;
  localparam logic [6:0] KindStatus = 7'h14;
  localparam logic [6:0] KindLine = 7'h20;
  localparam logic [6:0] KindReport = 7'h21;
  localparam logic [6:0] KindBest = 7'h22;

  localparam logic [2:0] OutcomeCheckmate = 3'h1;
  localparam logic [2:0] OutcomeStalemate = 3'h2;
  localparam logic [2:0] OutcomeInsufficientMaterial = 3'h3;
  localparam logic [2:0] OutcomeFiftyMoves = 3'h4;
  localparam logic [2:0] OutcomeRepetition = 3'h5;
  localparam logic [2:0] OutcomeOngoing = 3'h0;

  localparam logic [15:0] RegisterNodeLimit = 16'h0;
  localparam logic [15:0] RegisterSoftNodeLimit = 16'h1;
  localparam logic [15:0] RegisterCycleLimit = 16'h2;
  localparam logic [15:0] RegisterCycles = 16'h3;
  localparam logic [15:0] RegisterSkill = 16'h4;
  localparam logic [15:0] RegisterSeed = 16'h5;

  localparam logic [15:0] RegisterMemoryBits = 6;
  localparam logic [15:0] RegisterCanMate = 7;
  localparam logic [2:0] CastlingPlane = 4;
  localparam int MaxMemoryBits = 22;
  localparam int MinMemoryBits = 12;
  localparam logic [7:0] ReportFill = 128;
  localparam logic [7:0] ReportRootMoves = 64;
  localparam int RootMoveQuietBits = 18;
  localparam int TunableBase = 64;
  localparam int Tunables = 39;
  localparam logic [$clog2(Tunables)-1:0] TunableTempo = 0;
  localparam logic [$clog2(Tunables)-1:0] TunableAspirationWindow = 1;
  localparam logic [$clog2(Tunables)-1:0] TunableMissingHintDepth = 2;
  localparam logic [$clog2(Tunables)-1:0] TunableReverseFutilityDepth = 3;
  localparam logic [$clog2(Tunables)-1:0] TunableReverseFutilityMargin = 4;
  localparam logic [$clog2(Tunables)-1:0] TunableNullMoveDepth = 5;
  localparam logic [$clog2(Tunables)-1:0] TunableNullMoveReduction = 6;
  localparam logic [$clog2(Tunables)-1:0] TunableLateMoveDepth = 7;
  localparam logic [$clog2(Tunables)-1:0] TunableLateMoveBase = 8;
  localparam logic [$clog2(Tunables)-1:0] TunableFutilityDepth = 9;
  localparam logic [$clog2(Tunables)-1:0] TunableFutilityBase = 10;
  localparam logic [$clog2(Tunables)-1:0] TunableFutilityMargin = 11;
  localparam logic [$clog2(Tunables)-1:0] TunableLosingCaptureDepth = 12;
  localparam logic [$clog2(Tunables)-1:0] TunableDeltaMargin = 13;
  localparam logic [$clog2(Tunables)-1:0] TunableQuiescenceMoves = 14;
  localparam logic [$clog2(Tunables)-1:0] TunableReductionBase = 15;
  localparam logic [$clog2(Tunables)-1:0] TunableReductionScale = 16;
  localparam logic [$clog2(Tunables)-1:0] TunableReductionPrincipal = 17;
  localparam logic [$clog2(Tunables)-1:0] TunableReductionWorsening = 18;
  localparam logic [$clog2(Tunables)-1:0] TunableReductionTactical = 19;
  localparam logic [$clog2(Tunables)-1:0] TunableReductionHistory = 20;
  localparam logic [$clog2(Tunables)-1:0] TunableHistoryBonus = 21;
  localparam logic [$clog2(Tunables)-1:0] TunableHistoryMalus = 22;
  localparam logic [$clog2(Tunables)-1:0] TunableHistoryPoor = 23;
  localparam logic [$clog2(Tunables)-1:0] TunableHistoryGood = 24;
  localparam logic [$clog2(Tunables)-1:0] TunableHistoryBest = 25;
  localparam logic [$clog2(Tunables)-1:0] TunableEscapesFirst = 26;
  localparam logic [$clog2(Tunables)-1:0] TunableChecksFirst = 27;
  localparam logic [$clog2(Tunables)-1:0] TunableGuardCorneredKing = 28;
  localparam logic [$clog2(Tunables)-1:0] TunableMemoryDepth = 29;
  localparam logic [$clog2(Tunables)-1:0] TunableMemoryBlindDepth = 30;
  localparam logic [$clog2(Tunables)-1:0] TunableSingularDepth = 31;
  localparam logic [$clog2(Tunables)-1:0] TunableSingularMargin = 32;
  localparam logic [$clog2(Tunables)-1:0] TunableReductionCutNode = 33;
  localparam logic [$clog2(Tunables)-1:0] TunableHeedTable = 34;
  localparam logic [$clog2(Tunables)-1:0] TunableSkipCheckExtension = 35;
  localparam logic [$clog2(Tunables)-1:0] TunableCorrectionLimit = 36;
  localparam logic [$clog2(Tunables)-1:0] TunableSearches = 37;
  localparam logic [$clog2(Tunables)-1:0] TunableMemoryParentDepth = 38;

  typedef logic [Tunables-1:0][15:0] tunables_t;
  localparam tunables_t TunableDefaults = {
    16'd3, 16'd1, 16'd50, 16'd1, 16'd1, 16'd16, 16'd8, 16'd6, 16'd3, 16'd2,
    16'd1, 16'd1, 16'd1, 16'd740, 16'd96, 16'd380, 16'd4, 16'd46, 16'd28, 16'd13,
    16'd4, 16'd20, 16'd26, 16'd10, 16'd2, 16'd165, 16'd3, 16'd72, 16'd55, 16'd6,
    16'd6, 16'd7, 16'd13, 16'd2, 16'd85, 16'd7, 16'd4, 16'd14, 16'd14
  };
  localparam tunables_t TunableMasks = {
    16'd7, 16'd15, 16'd127, 16'd1, 16'd1, 16'd63, 16'd31, 16'd15, 16'd15, 16'd7,
    16'd1, 16'd1, 16'd1, 16'd2047, 16'd2047, 16'd2047, 16'd63, 16'd63, 16'd63, 16'd63,
    16'd63, 16'd63, 16'd63, 16'd63, 16'd7, 16'd511, 16'd7, 16'd255, 16'd255, 16'd7,
    16'd15, 16'd7, 16'd31, 16'd7, 16'd255, 16'd7, 16'd15, 16'd255, 16'd63
  };

  // The mask tells synthesis which bits are always zero.
  function automatic score_t tunable(tunables_t tunables, logic [$clog2(Tunables)-1:0] index);
    return tunables[index] & TunableMasks[index];
  endfunction
endpackage
/* verilator lint_on UNUSEDPARAM */
