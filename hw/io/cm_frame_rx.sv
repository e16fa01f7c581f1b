// Finds frames in a stream of bytes: it undoes the byte stuffing (COBS), and checks length and CRC.
// A zero byte always ends a frame, so damage never outlasts the next one.
`default_nettype none

module cm_frame_rx
  import cm_frame_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire logic       byte_valid_i,
    input  wire logic [7:0] byte_i,

    // Each is high for one cycle.
    output logic            valid_o,
    output logic            damaged_o,
    output frame_t          frame_o
);
  // Bytes since the last zero, up to more than any frame has.
  logic [4:0] seen_q;
  // Bytes before the next one that stands for a zero.
  logic [7:0] run_q;
  logic [31:0] crc_q;
  logic [7:0] plain;
  logic whole;

  assign plain = run_q == '0 ? '0 : byte_i;
  assign whole = seen_q == 5'(FrameBytes + 1) && run_q == '0 && crc_q == CrcResidue;

  always_ff @(posedge clk_i) begin
    valid_o   <= 1'b0;
    damaged_o <= 1'b0;
    if (byte_valid_i && byte_i == '0) begin
      valid_o <= whole;
      damaged_o <= !whole && seen_q != '0;
      seen_q <= '0;
      run_q <= '0;
    end else if (byte_valid_i) begin
      if (seen_q != '1) seen_q <= seen_q + 1'b1;
      run_q <= (run_q == '0 ? byte_i : run_q) - 1'b1;
      crc_q <= seen_q == '0 ? CrcStart : crc_step(crc_q, plain);
      if (seen_q <= 5'(FieldBytes)) frame_o <= {plain, frame_o[8*FieldBytes-1:8]};
    end
    if (rst_i) begin
      valid_o <= 1'b0;
      damaged_o <= 1'b0;
      seen_q <= '0;
      run_q <= '0;
    end
  end
endmodule

`default_nettype wire
