// The command port's messages, and the codes that every core shares.
// Generated from crates/link by `cargo xtask generate`: do not edit.

// No design uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_link_pkg;
  localparam logic [7:0] LinkVersion = 8'd4;

  typedef struct packed {
    logic [63:0] data;
    logic [15:0] arg;
    logic [7:0]  opcode;
    logic [7:0]  id;
  } request_t;

  typedef struct packed {
    logic [63:0] data;
    logic [15:0] arg;
    logic        last;
    logic [6:0]  kind;
    logic [7:0]  id;
  } response_t;

  localparam logic [7:0] OpStop = 8'h0;
  localparam logic [7:0] OpIdentify = 8'h1;
  localparam logic [7:0] OpWriteRegister = 8'h2;
  localparam logic [7:0] OpReadRegister = 8'h3;

  localparam logic [6:0] KindDone = 7'h0;
  localparam logic [6:0] KindRefused = 7'h1;
  localparam logic [6:0] KindIdentity = 7'h2;
  localparam logic [6:0] KindValue = 7'h3;

  localparam logic [3:0] RefusalUnknownOpcode = 4'h1;
  localparam logic [3:0] RefusalBadArgument = 4'h2;
  localparam logic [3:0] RefusalIllegalMove = 4'h3;
  localparam logic [3:0] RefusalNoPosition = 4'h4;
  localparam logic [3:0] RefusalBadPosition = 4'h5;
  localparam logic [3:0] RefusalLogFull = 4'h6;
  localparam logic [3:0] RefusalNothingToUndo = 4'h7;
  localparam logic [3:0] RefusalStackFull = 4'h8;
  localparam logic [3:0] RefusalStepsOpen = 4'h9;
  localparam logic [3:0] RefusalStopped = 4'ha;

  localparam logic [7:0] GameChess = 8'h0;
  localparam logic [7:0] GameGomoku = 8'h1;
endpackage
/* verilator lint_on UNUSEDPARAM */
