// Turns mouse packets into a cursor on the screen and a queue of clicks. Each click keeps its own
// position, so none is misplaced while the console waits for a core.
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
  logic [2:0] buttons_q, changed_q;
  (* no_rw_check *) logic [$bits(click_t)-1:0] queue[16];
  logic [3:0] head_q, tail_q;

  function automatic click_e first_change();
    if (changed_q[0]) return buttons_q[0] ? ClickPress : ClickRelease;
    return changed_q[1] ? ClickRight : ClickMiddle;
  endfunction

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      cursor_o  <= {ScreenWidth >> 1, ScreenHeight >> 1};
      buttons_q <= '0;
      changed_q <= '0;
      tail_q    <= '0;
    end else if (packet_i) begin
      cursor_o.x <= moved(cursor_o.x, 11'(right_i), ScreenWidth);
      cursor_o.y <= moved(cursor_o.y, -11'(up_i), ScreenHeight);
      buttons_q  <= buttons_i;
      // Only the left button's release means anything.
      changed_q  <= (buttons_i ^ buttons_q) & {buttons_i[2:1], 1'b1};
    end else if (changed_q != '0) begin
      changed_q     <= changed_q & (changed_q - 1'b1);
      queue[tail_q] <= {first_change(), cursor_o};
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
