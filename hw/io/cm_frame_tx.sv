// Turns a frame into bytes: a zero, the stuffed (COBS) fields and CRC, and a zero.
// Stuffing looks ahead, so the frame first makes one turn through its register to be measured.
`default_nettype none

module cm_frame_tx
  import cm_frame_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    // The frame may change or be withdrawn until it is taken.
    input  wire logic       valid_i,
    output logic            ready_o,
    input  wire frame_t     frame_i,

    output logic            byte_valid_o,
    input  wire logic       byte_ready_i,
    output logic      [7:0] byte_o
);
  typedef enum logic [2:0] {Idle, Measure, Open, Body, Close} state_e;

  state_e state_q;
  logic [4:0] index_q;
  // What is still to go, and which of those bytes are zero. The end counts as a zero.
  logic [8*FrameBytes-1:0] bytes_q;
  logic [FrameBytes-1:0] zeros_q;
  // The byte that is going out. A frame starts with the code of a zero that is not there.
  logic [7:0] current_q;
  logic [31:0] crc_q;
  logic [7:0] measured, distance;
  logic in_fields;

  assign in_fields = index_q < 5'(FieldBytes);
  assign measured = in_fields ? bytes_q[7:0] : ~crc_q[7:0];

  always_comb begin
    distance = 8'(FrameBytes + 1);
    for (int i = FrameBytes - 1; i >= 0; i--) if (zeros_q[i]) distance = 8'(i + 1);
  end

  assign ready_o = state_q == Idle;
  assign byte_valid_o = state_q != Idle && state_q != Measure;
  assign byte_o = state_q != Body ? '0 : current_q == '0 ? distance : current_q;

  always_ff @(posedge clk_i) begin
    case (state_q)
      Measure: begin
        bytes_q <= {measured, bytes_q[8*FrameBytes-1:8]};
        zeros_q <= {measured == '0, zeros_q[FrameBytes-1:1]};
        crc_q   <= in_fields ? crc_step(crc_q, measured) : crc_q >> 8;
        index_q <= index_q + 1'b1;
        if (index_q == 5'(FrameBytes - 1)) state_q <= Open;
      end
      Open: if (byte_ready_i) state_q <= Body;
      Body: if (byte_ready_i) begin
        current_q <= bytes_q[7:0];
        bytes_q <= {measured, bytes_q[8*FrameBytes-1:8]};
        zeros_q <= {1'b1, zeros_q[FrameBytes-1:1]};
        index_q <= index_q - 1'b1;
        if (index_q == '0) state_q <= Close;
      end
      Close: if (byte_ready_i) state_q <= Idle;
      default: if (valid_i) begin
        bytes_q[8*FieldBytes-1:0] <= frame_i;
        current_q <= '0;
        crc_q <= CrcStart;
        index_q <= '0;
        state_q <= Measure;
      end
    endcase
    if (rst_i) state_q <= Idle;
  end
endmodule

`default_nettype wire
