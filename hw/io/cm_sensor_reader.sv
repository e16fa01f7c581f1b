// Captures a sensor board's 64 squares for a microcontroller, which reads them over SPI as eight
// bytes: rank 1 first, file a in bit 0, and a 1 for an empty square.
`default_nettype none

module cm_sensor_reader #(
    parameter int ClockKhz      = 12_000,
    // Long enough for a 10 kohm pull-up to charge 1 nF of wiring six times over.
    parameter int SettleMicros  = 64,
    // With the defaults, a change must last 8.2 ms.
    parameter int DebounceScans = 16
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    // The matrix, as for cm_matrix_scanner.
    output logic      [7:0] row_n_o,
    input  wire logic [7:0] column_i,

    // The microcontroller, from any clock. done_o rises with a capture and falls when load_i is
    // high; the next capture is the first scan to end after load_i has fallen. No capture is taken
    // while the bus is selected, whatever load_i does.
    output logic            done_o,
    input  wire logic       load_i,
    input  wire logic       select_n_i,
    input  wire logic       sck_i,
    output logic            sdo_o
);
  logic scanned, selected, load;
  logic [7:0][7:0] empty, capture_q;

  cm_matrix_scanner #(
      .SettleCycles(ClockKhz * SettleMicros / 1000),
      .DebounceScans(DebounceScans)
  ) u_scanner (.clk_i, .rst_i, .row_n_o, .column_i, .scanned_o(scanned), .open_o(empty));

  cm_spi_sender #(
      .Bytes(8)
  ) u_sender (.clk_i, .select_n_i, .sck_i, .sdo_o, .data_i(capture_q), .selected_o(selected));

  cm_synchronizer u_load (.clk_i, .async_i(load_i), .sync_o(load));

  always_ff @(posedge clk_i) begin
    if (scanned && !done_o && !load && !selected) begin
      capture_q <= empty;
      done_o    <= 1'b1;
    end
    if (load || rst_i) done_o <= 1'b0;
  end
endmodule

`default_nettype wire
