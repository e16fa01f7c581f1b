// Receives bytes of eight bits, no parity and one stop bit, sampling the middle of each bit.
// A byte with no stop bit is dropped, and nothing more is read until the line is idle.
`default_nettype none

module cm_uart_rx #(
    parameter int BitCycles = 25
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    // The pin.
    input  wire logic       rx_i,
    // High for one cycle: the line cannot wait.
    output logic            valid_o,
    output logic      [7:0] byte_o
);
  if (BitCycles < 4) begin : g_too_fast
    $error("BitCycles must be at least 4");
  end

  localparam int TimerBits = $clog2(BitCycles);
  localparam logic [3:0] StartBit = 4'd10;
  localparam logic [3:0] StopBit = 4'd1;

  logic line, line_q;
  logic [TimerBits-1:0] timer_q;
  logic [3:0] bits_left_q;

  cm_synchronizer u_line (.clk_i, .async_i(rx_i), .sync_o(line));

  always_ff @(posedge clk_i) begin
    line_q  <= line;
    valid_o <= 1'b0;
    if (bits_left_q == '0) begin
      timer_q <= TimerBits'(BitCycles / 2 - 1);
      if (line_q && !line) bits_left_q <= StartBit;
    end else if (timer_q != '0) begin
      timer_q <= timer_q - 1'b1;
    end else begin
      timer_q <= TimerBits'(BitCycles - 1);
      // A start bit that is over by its middle was a glitch.
      bits_left_q <= bits_left_q == StartBit && line ? '0 : bits_left_q - 1'b1;
      if (bits_left_q == StopBit) valid_o <= line;
      else byte_o <= {line, byte_o[7:1]};
    end
    if (rst_i) begin
      bits_left_q <= '0;
      valid_o <= 1'b0;
    end
  end
endmodule

`default_nettype wire
