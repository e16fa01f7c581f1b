// The frames of the serial line, as docs/serial.md describes them.
// crates/link/src/frame is the host's copy, and the tests of the link hold the two together.
package cm_frame_pkg;
  localparam logic [7:0] FrameVersion = 8'd1;
  localparam int Baud = 1_000_000;

  localparam int FieldBytes = 15;
  // With the CRC.
  localparam int FrameBytes = FieldBytes + 4;
  // Each side may be 2**WindowBits messages ahead of the other.
  localparam int WindowBits = 7;

  // From the host.
  localparam logic [7:0] FrameHello = 8'h01;
  localparam logic [7:0] FrameRequest = 8'h02;
  localparam logic [7:0] FrameAcknowledge = 8'h03;
  localparam logic [7:0] FramePoll = 8'h04;
  // From the board.
  localparam logic [7:0] FrameWelcome = 8'h81;
  localparam logic [7:0] FrameResponse = 8'h82;
  localparam logic [7:0] FrameMissed = 8'h83;
  localparam logic [7:0] FrameStatus = 8'h84;
  localparam logic [7:0] FrameNoSession = 8'h85;

  typedef logic [7:0] count_t;

  // The lowest byte goes first.
  typedef struct packed {
    logic [95:0] body;
    count_t      expected;
    count_t      number;
    logic [7:0]  kind;
  } frame_t;

  // The body of every frame but a request or a response. Each kind uses what it needs.
  typedef struct packed {
    logic [31:0] core_khz;
    logic [31:0] token;
    logic [15:0] spare;
    // Hello: the game's code. Welcome: a bit for each game that the board has.
    logic [7:0]  games;
    logic [7:0]  version;
  } control_t;

  // CRC-32 as in Ethernet. After a whole frame, its own CRC included, the register holds the residue.
  localparam logic [31:0] CrcStart = '1;
  localparam logic [31:0] CrcResidue = 32'hdebb20e3;

  function automatic logic [31:0] crc_step(logic [31:0] crc, logic [7:0] data);
    logic [31:0] next;
    next = crc ^ 32'(data);
    for (int i = 0; i < 8; i++) next = (next >> 1) ^ (32'hedb88320 & {32{next[0]}});
    return next;
  endfunction
endpackage
