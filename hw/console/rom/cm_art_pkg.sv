// The names, palettes and sizes that go with the console's ROMs.
// Generated from art/ by `cargo xtask generate`: do not edit.

// No design uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_art_pkg;
  localparam logic [11:0] LightSquares[4] = '{
    12'hedb, 12'heed, 12'hdee, 12'hdce
  };
  localparam logic [11:0] DarkSquares[4] = '{
    12'hb86, 12'h795, 12'h8ab, 12'h98b
  };
  localparam logic [11:0] GomokuCells[4] = '{
    12'hdb7, 12'hac8, 12'habc, 12'hcbd
  };
  localparam logic [11:0] GomokuLines[4] = '{
    12'ha74, 12'h684, 12'h679, 12'h879
  };

  typedef logic [3:0] palette_t;
  localparam palette_t FirstWhitePalette = 4'd0;
  localparam palette_t FirstBlackPalette = 4'd4;
  localparam palette_t CursorPalette = 4'd8;
  localparam logic [11:0] SideColours[128] = '{
    12'h111, 12'h111, 12'h111, 12'h111, 12'h111, 12'h554, 12'h888, 12'hbba,
    12'hcba, 12'hedc, 12'hffe, 12'hfff, 12'hfff, 12'haaa, 12'h665, 12'h111,
    12'h112, 12'h112, 12'h112, 12'h112, 12'h112, 12'h445, 12'h889, 12'haab,
    12'habc, 12'hcde, 12'heef, 12'hfff, 12'hfff, 12'haab, 12'h556, 12'h112,
    12'h310, 12'h310, 12'h310, 12'h310, 12'h310, 12'h641, 12'h973, 12'hc94,
    12'hc82, 12'hea4, 12'hfc5, 12'hfd8, 12'hfea, 12'hb83, 12'h752, 12'h310,
    12'h301, 12'h301, 12'h301, 12'h301, 12'h301, 12'h634, 12'h967, 12'hc9a,
    12'hd89, 12'heab, 12'hfcd, 12'hfde, 12'hfee, 12'hb89, 12'h745, 12'h301,
    12'h000, 12'h000, 12'h000, 12'h000, 12'h000, 12'h111, 12'h222, 12'h333,
    12'h222, 12'h333, 12'h444, 12'h666, 12'h777, 12'h777, 12'haaa, 12'hddd,
    12'h001, 12'h001, 12'h001, 12'h001, 12'h001, 12'h112, 12'h124, 12'h125,
    12'h124, 12'h235, 12'h236, 12'h458, 12'h57a, 12'h569, 12'h89b, 12'hbce,
    12'h100, 12'h100, 12'h100, 12'h100, 12'h100, 12'h301, 12'h412, 12'h512,
    12'h401, 12'h612, 12'h713, 12'h935, 12'hb56, 12'h956, 12'hc89, 12'hecc,
    12'h010, 12'h010, 12'h010, 12'h010, 12'h010, 12'h021, 12'h132, 12'h142,
    12'h032, 12'h143, 12'h153, 12'h375, 12'h596, 12'h586, 12'h8b9, 12'hcec
  };
  localparam logic [11:0] CursorColours[16] = '{
    12'h000, 12'h000, 12'h000, 12'h000, 12'h000, 12'h333, 12'h777, 12'h999,
    12'haaa, 12'hccc, 12'hddd, 12'heee, 12'hfff, 12'h999, 12'h444, 12'h000
  };

  typedef logic [6:0] glyph_t;
  localparam glyph_t GlyphPrevious = 7'd3;
  localparam glyph_t GlyphNext = 7'd4;
  localparam glyph_t GlyphMate = 7'd94;

  typedef logic [4:0] sprite_t;
  localparam logic [5:0] SpriteSize = 6'd48;
  localparam logic [4:0] SpriteNone = 5'h0;
  localparam logic [4:0] SpritePawn = 5'h1;
  localparam logic [4:0] SpriteKnight = 5'h2;
  localparam logic [4:0] SpriteBishop = 5'h3;
  localparam logic [4:0] SpriteRook = 5'h4;
  localparam logic [4:0] SpriteQueen = 5'h5;
  localparam logic [4:0] SpriteKing = 5'h6;
  localparam logic [4:0] SpriteStone = 5'h7;
  localparam logic [4:0] SpriteLastStone = 5'h8;
  localparam logic [4:0] SpriteStar = 5'h9;

  typedef enum logic [1:0] {
    FieldNone,
    FieldDigit,
    FieldMove,
    FieldSign
  } field_e;

  // One character of a phrase: a glyph, or a field and the position in it.
  typedef struct packed {
    field_e field;
    glyph_t value;
  } code_t;

  typedef struct packed {
    logic [10:0] start;
    logic [4:0]  length;
  } phrase_t;

  localparam phrase_t PhraseWhiteToMove = {11'd0, 5'd16};
  localparam phrase_t PhraseBlackToMove = {11'd16, 5'd16};
  localparam phrase_t PhraseWhiteWins = {11'd32, 5'd13};
  localparam phrase_t PhraseBlackWins = {11'd45, 5'd13};
  localparam phrase_t PhraseCheck = {11'd58, 5'd5};
  localparam phrase_t PhraseCheckmate = {11'd63, 5'd9};
  localparam phrase_t PhraseStalemate = {11'd72, 5'd9};
  localparam phrase_t PhraseMaterial = {11'd81, 5'd18};
  localparam phrase_t PhraseFiftyMoves = {11'd99, 5'd15};
  localparam phrase_t PhraseRepetition = {11'd114, 5'd10};
  localparam phrase_t PhraseResigned = {11'd124, 5'd14};
  localparam phrase_t PhraseFlag = {11'd138, 5'd7};
  localparam phrase_t PhraseFlagDrawn = {11'd145, 5'd16};
  localparam phrase_t PhraseLogFull = {11'd161, 5'd16};
  localparam phrase_t PhraseDrawDeclined = {11'd177, 5'd13};
  localparam phrase_t PhraseWhiteYou = {11'd190, 5'd6};
  localparam phrase_t PhraseBlackYou = {11'd196, 5'd6};
  localparam phrase_t PhraseWhiteLevel = {11'd202, 5'd10};
  localparam phrase_t PhraseBlackLevel = {11'd212, 5'd10};
  localparam phrase_t PhrasePawns = {11'd222, 5'd3};
  localparam phrase_t PhraseKnights = {11'd225, 5'd3};
  localparam phrase_t PhraseBishops = {11'd228, 5'd3};
  localparam phrase_t PhraseRooks = {11'd231, 5'd3};
  localparam phrase_t PhraseQueens = {11'd234, 5'd3};
  localparam phrase_t PhraseKings = {11'd237, 5'd3};
  localparam phrase_t PhraseSmallLead = {11'd240, 5'd3};
  localparam phrase_t PhraseLargeLead = {11'd243, 5'd3};
  localparam phrase_t PhraseListedMove = {11'd246, 5'd18};
  localparam phrase_t PhraseBookMove = {11'd264, 5'd9};
  localparam phrase_t PhraseSmallScore = {11'd273, 5'd5};
  localparam phrase_t PhraseLargeScore = {11'd278, 5'd6};
  localparam phrase_t PhraseWhiteMatesIn = {11'd284, 5'd13};
  localparam phrase_t PhraseBlackMatesIn = {11'd297, 5'd13};
  localparam phrase_t PhraseDepth = {11'd310, 5'd8};
  localparam phrase_t PhraseLine = {11'd318, 5'd18};
  localparam phrase_t PhraseWhite = {11'd336, 5'd8};
  localparam phrase_t PhraseBlack = {11'd344, 5'd8};
  localparam phrase_t PhraseToMove = {11'd352, 5'd7};
  localparam phrase_t PhraseWins = {11'd359, 5'd4};
  localparam phrase_t PhraseDraw = {11'd363, 5'd4};
  localparam phrase_t PhraseAgreed = {11'd367, 5'd6};
  localparam phrase_t PhraseDeclined = {11'd373, 5'd8};
  localparam phrase_t PhraseReviewing = {11'd381, 5'd9};
  localparam phrase_t PhraseThinking = {11'd390, 5'd9};
  localparam phrase_t PhraseFullBoard = {11'd399, 5'd10};
  localparam phrase_t PhraseRefused = {11'd409, 5'd9};
  localparam phrase_t PhraseTwo = {11'd418, 5'd9};
  localparam phrase_t PhraseLevel = {11'd427, 5'd7};
  localparam phrase_t PhraseStones = {11'd434, 5'd10};
  localparam phrase_t PhraseExactFive = {11'd444, 5'd9};
  localparam phrase_t PhraseListedStones = {11'd453, 5'd10};
  localparam phrase_t PhraseWhiteWinsIn = {11'd463, 5'd8};
  localparam phrase_t PhraseBlackWinsIn = {11'd471, 5'd8};
  localparam phrase_t PhraseTime = {11'd479, 5'd8};
  localparam phrase_t PhraseShortTime = {11'd487, 5'd8};
  localparam phrase_t PhraseFirst = {11'd495, 5'd2};
  localparam phrase_t PhrasePrevious = {11'd497, 5'd1};
  localparam phrase_t PhraseNext = {11'd498, 5'd1};
  localparam phrase_t PhraseLast = {11'd499, 5'd2};
  localparam phrase_t PhraseUndo = {11'd501, 5'd4};
  localparam phrase_t PhraseHint = {11'd505, 5'd4};
  localparam phrase_t PhraseBest = {11'd509, 5'd4};
  localparam phrase_t PhraseFlip = {11'd513, 5'd4};
  localparam phrase_t PhraseResign = {11'd517, 5'd6};
  localparam phrase_t PhraseSure = {11'd523, 5'd5};
  localparam phrase_t PhraseAccept = {11'd528, 5'd7};
  localparam phrase_t PhraseMenu = {11'd535, 5'd6};
  localparam phrase_t PhraseSetUp = {11'd541, 5'd6};
  localparam phrase_t PhraseDragOn = {11'd547, 5'd17};
  localparam phrase_t PhraseDragOff = {11'd564, 5'd16};
  localparam phrase_t PhraseWhiteCastles = {11'd580, 5'd16};
  localparam phrase_t PhraseBlackCastles = {11'd596, 5'd16};
  localparam phrase_t PhraseShort = {11'd612, 5'd3};
  localparam phrase_t PhraseLong = {11'd615, 5'd5};
  localparam phrase_t PhraseClear = {11'd620, 5'd5};
  localparam phrase_t PhraseInitial = {11'd625, 5'd7};
  localparam phrase_t PhraseCancel = {11'd632, 5'd6};
  localparam phrase_t PhrasePlay = {11'd638, 5'd4};
  localparam phrase_t PhraseEachSide = {11'd642, 5'd15};
  localparam phrase_t PhraseOneKing = {11'd657, 5'd16};
  localparam phrase_t PhraseNoSide = {11'd673, 5'd16};
  localparam phrase_t PhraseCrowded = {11'd689, 5'd14};
  localparam phrase_t PhraseNoPawn = {11'd703, 5'd17};
  localparam phrase_t PhraseEndRank = {11'd720, 5'd14};
  localparam phrase_t PhraseIdleSide = {11'd734, 5'd15};
  localparam phrase_t PhraseInCheck = {11'd749, 5'd16};
  localparam phrase_t PhraseChess = {11'd765, 5'd5};
  localparam phrase_t PhraseChess960 = {11'd770, 5'd8};
  localparam phrase_t PhraseGomoku = {11'd778, 5'd6};
  localparam phrase_t PhraseFiveOrMore = {11'd784, 5'd9};
  localparam phrase_t PhrasePlayWhite = {11'd793, 5'd14};
  localparam phrase_t PhrasePlayBlack = {11'd807, 5'd14};
  localparam phrase_t PhraseTwoPlayers = {11'd821, 5'd11};
  localparam phrase_t PhraseNewGame = {11'd832, 5'd8};
  localparam phrase_t PhraseNewChess960 = {11'd840, 5'd17};
  localparam phrase_t PhraseResume = {11'd857, 5'd6};
  localparam phrase_t PhraseColours = {11'd863, 5'd7};
  localparam phrase_t PhraseScoreShown = {11'd870, 5'd12};
  localparam phrase_t PhraseScoreHidden = {11'd882, 5'd13};
  localparam phrase_t PhraseStartScreen = {11'd895, 5'd12};
  localparam phrase_t PhraseBack = {11'd907, 5'd4};
  localparam phrase_t PhraseOptions = {11'd911, 5'd7};
  localparam phrase_t PhraseTip = {11'd918, 5'd21};
  localparam phrase_t PhraseFive = {11'd939, 5'd13};
  localparam phrase_t PhraseInsufficientMaterial = {11'd952, 5'd21};
  localparam phrase_t PhraseThreefoldRepetition = {11'd973, 5'd20};
  localparam logic [15:0] SquaresPhrases[4] = '{
    {11'd993, 5'd15}, {11'd1008, 5'd15}, {11'd1023, 5'd16}, {11'd1039, 5'd16}
  };
  localparam logic [15:0] WhitePhrases[4] = '{
    {11'd1055, 5'd12}, {11'd1067, 5'd11}, {11'd1078, 5'd12}, {11'd1090, 5'd11}
  };
  localparam logic [15:0] BlackPhrases[4] = '{
    {11'd1101, 5'd12}, {11'd1113, 5'd11}, {11'd1124, 5'd11}, {11'd1135, 5'd11}
  };
  localparam logic [15:0] ClockPhrases[9] = '{
    {11'd1146, 5'd11}, {11'd1157, 5'd18}, {11'd1175, 5'd18}, {11'd1193, 5'd18},
    {11'd1211, 5'd19}, {11'd1230, 5'd20}, {11'd1250, 5'd20}, {11'd1270, 5'd20},
    {11'd1290, 5'd15}
  };
  localparam logic [15:0] LevelPhrases[9] = '{
    {11'd1305, 5'd15}, {11'd1320, 5'd18}, {11'd1338, 5'd19}, {11'd1357, 5'd19},
    {11'd1376, 5'd19}, {11'd1395, 5'd19}, {11'd1414, 5'd19}, {11'd1433, 5'd19},
    {11'd1452, 5'd19}
  };

  localparam logic [9:0] PictureHeight = 10'd200;
  localparam logic [11:0] PicturePalette[16] = '{
    12'h124, 12'h257, 12'hdb6, 12'h012, 12'hfec, 12'hfc5, 12'h9bd, 12'h001,
    12'h000, 12'h000, 12'h000, 12'h000, 12'h000, 12'h000, 12'h000, 12'h000
  };
endpackage
/* verilator lint_on UNUSEDPARAM */
