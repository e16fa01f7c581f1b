// Scans an 8x8 matrix of switches a row at a time, and debounces each one.
// A scan takes 8 * SettleCycles cycles. Each square costs 1 + clog2(DebounceScans) flip-flops.
`default_nettype none

module cm_matrix_scanner #(
    // From driving a row to reading it, with two cycles for the synchronizer.
    parameter int SettleCycles  = 768,
    // A square changes when this many scans in a row say so.
    parameter int DebounceScans = 16
) (
    input  wire logic            clk_i,
    input  wire logic            rst_i,

    // One row is low at a time. A closed switch in it pulls its column low.
    output logic      [7:0]      row_n_o,
    input  wire logic [7:0]      column_i,

    // scanned_o is high for one cycle after each scan. Only then is open_o in order: a byte a row,
    // with a 1 for an open switch.
    output logic                 scanned_o,
    output logic      [7:0][7:0] open_o
);
  if (SettleCycles < 4 || DebounceScans < 2) begin : gen_bad_parameter
    $error("SettleCycles must be at least 4, and DebounceScans at least 2");
  end

  localparam int SettleBits = $clog2(SettleCycles);
  localparam int CountBits = $clog2(DebounceScans);
  typedef logic [7:0][CountBits-1:0] counts_t;

  logic [7:0] column;
  cm_synchronizer #(.Width(8)) u_columns (.clk_i, .async_i(column_i), .sync_o(column));

  logic [SettleBits-1:0] settle_q;
  logic settled, primed_q;
  assign settled = settle_q == SettleBits'(SettleCycles - 1);

  // The rows circulate past one row of debouncers, so nothing is addressed.
  counts_t [7:0] counts_q;
  counts_t counts_d;
  logic [7:0] open_d;

  always_comb begin
    open_d   = open_o[0];
    counts_d = '0;
    if (settled) begin
      for (int i = 0; i < 8; i++) begin
        // The first scan is taken as it is, so that the first capture is not an empty board.
        if (!primed_q || counts_q[0][i] == CountBits'(DebounceScans - 1)) open_d[i] = column[i];
        else if (column[i] != open_o[0][i]) counts_d[i] = counts_q[0][i] + 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    settle_q  <= settled ? '0 : settle_q + 1'b1;
    scanned_o <= settled && !row_n_o[7];
    if (settled) begin
      row_n_o  <= {row_n_o[6:0], row_n_o[7]};
      open_o   <= {open_d, open_o[7:1]};
      counts_q <= {counts_d, counts_q[7:1]};
      if (!row_n_o[7]) primed_q <= 1'b1;
    end
    if (rst_i) begin
      settle_q  <= '0;
      scanned_o <= 1'b0;
      row_n_o   <= 8'b1111_1110;
      primed_q  <= 1'b0;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) if (!rst_i && settled) assert ($onehot(~row_n_o));
`endif
endmodule

`default_nettype wire
