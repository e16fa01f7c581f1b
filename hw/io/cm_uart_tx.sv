// Sends bytes of eight bits, no parity and one stop bit.
`default_nettype none

module cm_uart_tx #(
    parameter int BitCycles = 25
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire logic       valid_i,
    output logic            ready_o,
    input  wire logic [7:0] byte_i,
    // The pin.
    output logic            tx_o
);
  localparam int TimerBits = $clog2(BitCycles);

  logic [TimerBits-1:0] timer_q;
  logic [3:0] bits_left_q;
  // Inverted, so that the line is idle from configuration on.
  logic [8:0] low_q;

  assign ready_o = bits_left_q == '0 && timer_q == '0;
  assign tx_o = !low_q[0];

  always_ff @(posedge clk_i) begin
    if (timer_q != '0) begin
      timer_q <= timer_q - 1'b1;
    end else if (bits_left_q != '0 || valid_i) begin
      timer_q <= TimerBits'(BitCycles - 1);
      bits_left_q <= ready_o ? 4'd9 : bits_left_q - 1'b1;
      low_q <= ready_o ? {~byte_i, 1'b1} : low_q >> 1;
    end
    if (rst_i) begin
      timer_q <= '0;
      bits_left_q <= '0;
      low_q <= '0;
    end
  end
endmodule

`default_nettype wire
