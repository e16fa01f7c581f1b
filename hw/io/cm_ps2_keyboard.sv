// Listens to a PS/2 keyboard for the keys that step through a game. A keyboard starts by itself in
// scan code set 2, so nothing is ever sent to it.
`default_nettype none

module cm_ps2_keyboard (
    input  wire logic  clk_i,
    input  wire logic  rst_i,
    // As on cm_ps2_port.
    input  wire logic  tick_i,
    input  wire logic  ps2_clk_i,
    input  wire logic  ps2_data_i,

    // A pulse when a key goes down or repeats. From bit 0: left, right, Home or up, End or down,
    // and Escape.
    output logic [4:0] keys_o
);
  localparam logic [7:0] Released = 8'hf0;

  logic received, bad_parity, bad_frame, quiet;
  logic [7:0] code;
  logic [1:0] unused_pulls;
  // After a damaged byte a key's release could pass for its press, until the line falls quiet.
  logic released_q, adrift_q;

  cm_ps2_port u_port (
      .ps2_clk_low_o(unused_pulls[0]),
      .ps2_data_low_o(unused_pulls[1]),
      .send_i(1'b0),
      .command_i(8'h00),
      .received_o(received),
      .byte_o(code),
      .bad_parity_o(bad_parity),
      .bad_frame_o(bad_frame),
      .quiet_o(quiet),
      .*
  );

  // The keypad sends the same codes without their prefix of e0, which is no key's own code.
  function automatic logic [4:0] key();
    case (code)
      8'h6b: return 5'b00001;
      8'h74: return 5'b00010;
      8'h6c, 8'h75: return 5'b00100;
      8'h69, 8'h72: return 5'b01000;
      8'h76: return 5'b10000;
      default: return '0;
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    keys_o <= '0;
    if (rst_i || (quiet && adrift_q)) begin
      {released_q, adrift_q} <= '0;
    end else if (bad_frame || (received && bad_parity)) begin
      adrift_q <= 1'b1;
    end else if (received) begin
      released_q <= code == Released;
      if (!released_q && !adrift_q) keys_o <= key();
    end
  end
endmodule

`default_nettype wire
