// An SDR SDRAM of 16 bits, with four banks of 8,192 rows of at least 512 columns.
package cm_sdram_pkg;
  // The levels of RAS#, CAS# and WE#.
  typedef enum logic [2:0] {
    SdramLoadMode  = 3'b000,
    SdramRefresh   = 3'b001,
    SdramPrecharge = 3'b010,
    SdramActivate  = 3'b011,
    SdramWrite     = 3'b100,
    SdramRead      = 3'b101,
    SdramNop       = 3'b111
  } sdram_command_e;

  // What the pins' registers take at the next edge.
  typedef struct packed {
    sdram_command_e command;
    logic [1:0]     bank;
    logic [12:0]    address;
    logic           mask;
    logic           drives;
    logic [15:0]    data;
  } to_sdram_t;

  // The data pins, as they were at the last cycle's two edges.
  typedef struct packed {
    logic [15:0] falling;
    logic [15:0] rising;
  } from_sdram_t;

  // Which sample holds a read's first word: that of 3 + delay cycles after the command was chosen.
  // Counting up from zero tries the falling edges first, which lie in the middle of the data's window.
  typedef struct packed {
    logic       rising;
    logic [1:0] delay;
  } sdram_phase_t;

  // Where a memory address lies. Neighbours are in different banks.
  typedef struct packed {
    logic [12:0] row;
    logic [6:0]  burst;
    logic [1:0]  bank;
  } sdram_place_t;
endpackage
