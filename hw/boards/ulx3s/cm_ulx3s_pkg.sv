// PLL settings for the ULX3S's oscillator.
package cm_ulx3s_pkg;
  localparam int OscillatorKhz = 25_000;

  // The output divider that gives at most this many MHz from the oscillator times `multiple`.
  function automatic int divider(int multiple, int mhz);
    return (OscillatorKhz * multiple + 1000 * mhz - 1) / (1000 * mhz);
  endfunction

  function automatic int output_khz(int multiple, int mhz);
    return OscillatorKhz * multiple / divider(multiple, mhz);
  endfunction

  // The multiple that comes nearest to this many MHz from below. The VCO takes 400 to 800 MHz;
  // this keeps off both ends, and meets each multiple of 5 MHz up to 60 exactly.
  function automatic int best_multiple(int mhz);
    int best;
    best = 24;
    for (int multiple = 31; multiple > 16; multiple--) begin
      if (output_khz(multiple, mhz) > output_khz(best, mhz)) best = multiple;
    end
    return best;
  endfunction

  function automatic int core_khz(int mhz);
    return output_khz(best_multiple(mhz), mhz);
  endfunction
endpackage
