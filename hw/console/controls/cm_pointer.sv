// Turns mouse packets and keys into a cursor on the screen and one queue of clicks. Each click keeps
// its own position, so none is misplaced while the console waits for a core.
`default_nettype none

module cm_pointer
  import cm_video_pkg::*;
  import cm_scene_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic              clk_i,
    input  wire logic              rst_i,

    // From cm_ps2_mouse.
    input  wire logic              packet_i,
    input  wire logic signed [8:0] right_i,
    input  wire logic signed [8:0] up_i,
    input  wire logic        [2:0] buttons_i,
    input  wire logic signed [3:0] wheel_i,
    // From cm_ps2_keyboard.
    input  wire logic        [4:0] keys_i,

    output point_t                 cursor_o,

    // A register that holds until it is taken. Clicks beyond sixteen waiting are dropped.
    output logic                   click_valid_o,
    input  wire logic              click_taken_i,
    output click_t                 click_o
);
  function automatic coordinate_t moved(input coordinate_t from, input logic signed [10:0] by,
                                        input coordinate_t size);
    logic signed [10:0] to;
    to = $signed({1'b0, from}) + by;
    return to < 0 ? '0 : to[9:0] >= size ? size - 1'b1 : to[9:0];
  endfunction

  // Middle, right, left.
  logic [2:0] buttons_q;
  // What has yet to be queued: the buttons, with the keys above them; and the wheel's notches.
  logic [7:0] due_q;
  logic signed [3:0] notches_q;
  (* no_rw_check *) logic [$bits(click_t)-1:0] queue[16];
  logic [3:0] head_q, tail_q;

  function automatic click_e first_due();
    first_due = notches_q < 0 ? ClickPrevious : ClickNext;
    for (int i = 7; i >= 0; i--) if (due_q[i]) first_due = click_e'(4'(ClickRelease) + 4'(i));
    if (due_q[0] && buttons_q[0]) first_due = ClickPress;
  endfunction

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      cursor_o  <= {ScreenWidth >> 1, ScreenHeight >> 1};
      buttons_q <= '0;
      due_q     <= '0;
      notches_q <= '0;
      tail_q    <= '0;
    end else if (packet_i || keys_i != '0) begin
      due_q[7:3] <= due_q[7:3] | keys_i;
      if (packet_i) begin
        cursor_o.x <= moved(cursor_o.x, 11'(right_i), ScreenWidth);
        cursor_o.y <= moved(cursor_o.y, -11'(up_i), ScreenHeight);
        buttons_q  <= buttons_i;
        notches_q  <= wheel_i;
        // Only the left button's release means anything.
        due_q[2:0] <= (buttons_i ^ buttons_q) & {buttons_i[2:1], 1'b1};
      end
    end else if (due_q != '0 || notches_q != '0) begin
      due_q <= due_q & (due_q - 1'b1);
      if (due_q == '0) notches_q <= notches_q + (notches_q < 0 ? 4'sd1 : -4'sd1);
      queue[tail_q] <= {first_due(), cursor_o};
      if (tail_q + 4'd1 != head_q) tail_q <= tail_q + 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      head_q        <= '0;
      click_valid_o <= 1'b0;
    end else if (click_valid_o) begin
      click_valid_o <= !click_taken_i;
    end else if (head_q != tail_q) begin
      click_valid_o <= 1'b1;
      click_o       <= queue[head_q];
      head_q        <= head_q + 1'b1;
    end
  end
endmodule

`default_nettype wire
