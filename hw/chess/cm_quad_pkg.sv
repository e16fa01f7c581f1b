// Arithmetic on four neurons at once, which a simulator does in one word. The bits between them are
// constant, so synthesis cuts each adder there, and the circuit is that of four small ones.
package cm_quad_pkg;
  typedef logic [3:0][15:0] quad_t;

  function automatic quad_t low_bits(quad_t quad, int bits);
    return quad & {4{~(16'hffff << bits)}};
  endfunction

  // The terms must be less than 2**15.
  function automatic quad_t wrapped_sum(quad_t one, quad_t other, int bits);
    return low_bits(one + other, bits);
  endfunction

  // 127 where the lowest bit is set, and 0 elsewhere.
  function automatic quad_t full_if(quad_t flags);
    quad_t filled;
    filled = low_bits(flags, 1);
    filled |= filled << 1;
    filled |= filled << 2;
    return filled | filled << 3;
  endfunction

  // Of numbers with six to eight bits and no sign. It has twelve bits, with a sign.
  function automatic quad_t difference(quad_t one, quad_t other, int bits);
    quad_t lent;
    lent = (one | {4{16'd1 << bits}}) - other;
    return low_bits(low_bits(lent, bits) | full_if(~lent >> bits) << bits, 12);
  endfunction

  // Neurons of twelve bits with a sign, clipped to 0..127.
  function automatic quad_t activation(quad_t neurons);
    return (neurons | full_if(neurons >> 7 | neurons >> 8 | neurons >> 9 | neurons >> 10)) & full_if(~neurons >> 11);
  endfunction
endpackage
