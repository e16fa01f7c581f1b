// The host's end of a PS/2 cable, a byte at a time, after Adam Chapweske's description of the
// protocol. It never waits for ever: a frame that stalls is dropped.
`default_nettype none

module cm_ps2_port (
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    // One cycle in every 32 microseconds.
    input  wire logic       tick_i,

    // The pins, which may change at any time. A 1 on an output pulls its open-collector line low.
    input  wire logic       ps2_clk_i,
    input  wire logic       ps2_data_i,
    output logic            ps2_clk_low_o,
    output logic            ps2_data_low_o,

    // A pulse sends command_i, and cuts off whatever is on the line.
    input  wire logic       send_i,
    input  wire logic [7:0] command_i,

    // Pulses. A byte with bad parity is still received, so that its place in a packet is counted.
    output logic            received_o,
    output logic [7:0]      byte_o,
    output logic            bad_parity_o,
    output logic            bad_frame_o,
    // The line has been silent for 3 ms, which is longer than any pause inside a packet.
    output logic            quiet_o
);
  localparam logic [9:0] InhibitTicks = 10'd5;
  localparam logic [9:0] BitTicks = 10'd8;
  localparam logic [9:0] QuietTicks = 10'd94;
  localparam logic [9:0] SendTicks = 10'd540;

  typedef enum logic [1:0] {
    Receive,
    Inhibit,
    Send
  } state_e;

  logic line_clk, line_data;
  cm_synchronizer #(.Width(2)) u_synchronizer (
      .clk_i,
      .async_i({ps2_clk_i, ps2_data_i}),
      .sync_o({line_clk, line_data})
  );

  // The clock's slow edges ring, so a new level counts once it has held for eight cycles.
  logic level_q, fell_q;
  logic [2:0] held_q;

  always_ff @(posedge clk_i) begin
    fell_q <= 1'b0;
    if (rst_i) begin
      level_q <= 1'b1;
      held_q  <= '0;
    end else if (line_clk == level_q) begin
      held_q <= '0;
    end else begin
      held_q <= held_q + 1'b1;
      if (&held_q) {level_q, fell_q} <= {line_clk, level_q};
    end
  end

  state_e state_q;
  logic [9:0] frame_q;
  logic [3:0] bits_q;
  // Ticks since the last falling edge; it stops at its top.
  logic [9:0] timer_q;

  always_ff @(posedge clk_i) begin
    received_o  <= 1'b0;
    bad_frame_o <= 1'b0;
    quiet_o     <= 1'b0;

    if (rst_i || send_i) begin
      state_q        <= rst_i ? Receive : Inhibit;
      ps2_clk_low_o  <= !rst_i;
      ps2_data_low_o <= 1'b0;
      frame_q        <= {1'b1, ~^command_i, command_i};
      bits_q         <= '0;
      timer_q        <= '0;
    end else if (fell_q && state_q != Inhibit) begin
      frame_q <= {line_data, frame_q[9:1]};
      timer_q <= '0;
      if (bits_q != 4'd10) begin
        bits_q         <= bits_q + 1'b1;
        ps2_data_low_o <= state_q == Send && !frame_q[0];
      end else begin
        // The eleventh edge: the stop bit, or the device's acknowledgement of a command.
        bits_q  <= '0;
        state_q <= Receive;
        if (state_q == Receive) begin
          received_o   <= !frame_q[0] && line_data;
          bad_frame_o  <= frame_q[0] || !line_data;
          byte_o       <= frame_q[8:1];
          bad_parity_o <= ~^frame_q[9:1];
        end
      end
    end else if (tick_i) begin
      if (!(&timer_q)) timer_q <= timer_q + 1'b1;
      case (state_q)
        Inhibit: begin
          ps2_data_low_o <= timer_q >= InhibitTicks;
          if (ps2_data_low_o) begin
            ps2_clk_low_o <= 1'b0;
            state_q       <= Send;
          end
        end
        Send: begin
          if (timer_q == SendTicks) begin
            ps2_data_low_o <= 1'b0;
            bits_q         <= '0;
            state_q        <= Receive;
          end
        end
        default: begin
          quiet_o <= timer_q == QuietTicks;
          if (timer_q == BitTicks && bits_q != '0) begin
            bad_frame_o <= 1'b1;
            bits_q      <= '0;
          end
        end
      endcase
    end
  end
endmodule

`default_nettype wire
