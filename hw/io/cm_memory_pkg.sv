// A plain port to a memory of 64-bit words. docs/integrating.md gives its contract.
package cm_memory_pkg;
  typedef logic [21:0] memory_address_t;

  // From registers. A request holds until a cycle in which ready is high.
  typedef struct packed {
    logic            valid;
    logic            write;
    memory_address_t address;
    logic [63:0]     data;
  } to_memory_t;

  // All zeros is no memory.
  typedef struct packed {
    // These two are steady while the core is out of reset. There are 2**bits words, from 12 bits to
    // 22, or with 0 none. The low 16 bits of each are zero when the reset ends.
    logic        failed;
    logic [4:0]  bits;
    // It may depend on the request.
    logic        ready;
    // Each read is answered once, in order, in any later cycle, and sees every earlier write.
    logic        valid;
    logic [63:0] data;
  } from_memory_t;
endpackage
