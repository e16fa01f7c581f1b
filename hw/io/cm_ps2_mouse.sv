// A host for a PS/2 mouse: it resets the mouse, switches on its wheel if it has one, retries for
// ever, notices a mouse being pulled or plugged in, and drops damaged packets whole.
`default_nettype none

module cm_ps2_mouse (
    input  wire logic         clk_i,
    input  wire logic         rst_i,

    // As on cm_ps2_port.
    input  wire logic         tick_i,
    input  wire logic         ps2_clk_i,
    input  wire logic         ps2_data_i,
    output logic              ps2_clk_low_o,
    output logic              ps2_data_low_o,

    // A pulse for each packet. A mouse that is lost gives one with no motion and no buttons.
    output logic              packet_o,
    output logic signed [8:0] right_o,
    output logic signed [8:0] up_o,
    // Middle, right, left.
    output logic        [2:0] buttons_o,
    // Notches towards the user.
    output logic signed [3:0] wheel_o
);
  // A mouse answers within 20 ms, and tests itself for up to about 500 ms.
  localparam logic [14:0] AnswerTicks = 15'd2_000;
  localparam logic [14:0] SecondTicks = 15'd31_250;

  localparam logic [7:0] Reset = 8'hff;
  localparam logic [7:0] Enable = 8'hf4;
  localparam logic [7:0] Acknowledge = 8'hfa;
  localparam logic [7:0] TestPassed = 8'haa;
  localparam logic [7:0] PlainMouse = 8'h00;
  localparam logic [7:0] WheelMouse = 8'h03;
  // From the last byte to the first: three sample rates wake the wheel, and then the mouse is
  // asked what it is.
  localparam logic [6:0][7:0] Knock = {8'hf2, 8'd80, 8'hf3, 8'd100, 8'hf3, 8'd200, 8'hf3};

  typedef enum logic [2:0] {
    Resetting,
    Testing,
    Greeting,
    Knocking,
    Identifying,
    Enabling,
    Streaming
  } state_e;

  typedef struct packed {
    logic       y_overflow;
    logic       x_overflow;
    logic       y_sign;
    logic       x_sign;
    logic       marker;
    logic [2:0] buttons;
  } header_t;

  logic send_q, received, bad_parity, bad_frame, quiet;
  logic [7:0] command_q, data;

  cm_ps2_port u_port (
      .clk_i,
      .rst_i,
      .tick_i,
      .ps2_clk_i,
      .ps2_data_i,
      .ps2_clk_low_o,
      .ps2_data_low_o,
      .send_i(send_q),
      .command_i(command_q),
      .received_o(received),
      .byte_o(data),
      .bad_parity_o(bad_parity),
      .bad_frame_o(bad_frame),
      .quiet_o(quiet)
  );

  state_e state_q;
  logic [14:0] patience_q;
  header_t header_q;
  logic [7:0] x_q, y_q;
  logic [1:0] bytes_q;
  logic [2:0] knocks_q;
  logic has_wheel_q;
  // One packet is damaged; or the packets' boundaries are lost until the line falls quiet.
  logic damaged_q, adrift_q;

  // A count that overflowed is held at the end of its range.
  function automatic logic [8:0] motion(input logic overflow, sign, input logic [7:0] count);
    return {sign, overflow ? {8{!sign}} : count};
  endfunction

  task automatic expect_within(input state_e state, input logic [14:0] ticks);
    state_q    <= state;
    patience_q <= ticks;
    bytes_q    <= '0;
    damaged_q  <= 1'b0;
    adrift_q   <= 1'b0;
  endtask

  task automatic send(input logic [7:0] command, input state_e state);
    send_q    <= 1'b1;
    command_q <= command;
    expect_within(state, AnswerTicks);
  endtask

  task automatic report(input logic [8:0] right, up, input logic [2:0] buttons,
                        input logic [3:0] wheel);
    packet_o  <= 1'b1;
    right_o   <= right;
    up_o      <= up;
    buttons_o <= buttons;
    wheel_o   <= wheel;
  endtask

  task automatic start_over();
    send(Reset, Resetting);
    report('0, '0, '0, '0);
  endtask

  task automatic take_packet_byte();
    logic last;
    last = bytes_q == {1'b1, has_wheel_q};
    patience_q <= SecondTicks;
    bytes_q    <= last ? '0 : bytes_q + 1'b1;
    damaged_q  <= bad_parity || (damaged_q && bytes_q != '0);
    if (bytes_q == 2'd0) begin
      header_q <= data;
    end else if (bytes_q == 2'd1) begin
      x_q <= data;
      if (!header_q.marker && !damaged_q) adrift_q <= 1'b1;
    end else if (!last) begin
      y_q <= data;
    end else if (!bad_parity && !damaged_q && !adrift_q) begin
      report(motion(header_q.x_overflow, header_q.x_sign, x_q),
             motion(header_q.y_overflow, header_q.y_sign, has_wheel_q ? y_q : data),
             header_q.buttons, has_wheel_q ? data[3:0] : '0);
    end
  endtask

  task automatic greeted();
    knocks_q <= '0;
    expect_within(Greeting, AnswerTicks);
  endtask

  task automatic knock();
    knocks_q <= knocks_q + 1'b1;
    if (knocks_q == 3'd7) expect_within(Identifying, AnswerTicks);
    else send(Knock[knocks_q], Knocking);
  endtask

  task automatic enable(input logic has_wheel);
    has_wheel_q <= has_wheel;
    send(Enable, Enabling);
  endtask

  // A mouse that refuses the knock is a plain one.
  task automatic take_answer();
    case (state_q)
      Resetting: if (data == Acknowledge) expect_within(Testing, SecondTicks);
      Greeting: if (data == PlainMouse) knock();
      Knocking: begin
        if (data == Acknowledge) knock();
        else enable(1'b0);
      end
      Identifying: enable(data == WheelMouse);
      Enabling: if (data == Acknowledge) expect_within(Streaming, SecondTicks);
      default: ;
    endcase
  endtask

  always_ff @(posedge clk_i) begin
    send_q   <= 1'b0;
    packet_o <= 1'b0;

    if (rst_i) begin
      start_over();
    end else if (received) begin
      if (state_q == Streaming) take_packet_byte();
      else if (bad_parity) patience_q <= AnswerTicks;
      else if (data != TestPassed) take_answer();
      else greeted();
    end else if (bad_frame) begin
      adrift_q <= 1'b1;
    end else if (quiet && state_q == Streaming) begin
      // A new mouse's greeting reads as the start of a packet, but no third byte follows it.
      if (bytes_q == 2'd2 && header_q == TestPassed && x_q == PlainMouse) start_over();
      else expect_within(Streaming, patience_q);
    end else if (tick_i) begin
      // Pulling a mouse sends nothing, so a silent one is asked for a sign of life.
      if (patience_q != '0) patience_q <= patience_q - 1'b1;
      else if (state_q == Streaming) send(Enable, Enabling);
      else start_over();
    end
  end
endmodule

`default_nettype wire
