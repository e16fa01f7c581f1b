// Each game's pair of clocks, and the share of its time that the computer gives to a move.
// Times are kept as their faces show them, which needs no divider.
`default_nettype none

// The ports carry shared structs, of which this module needs only some fields.
/* verilator lint_off UNUSEDSIGNAL */
module cm_clocks
  import cm_snapshot_pkg::*;
  import cm_console_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    // Counts tenths of a second. Those that pass while the game is unsteady are charged afterwards.
    input  wire logic [7:0] tenths_i,
    input  wire logic       ready_i,

    input  wire settings_t  settings_i,
    input  wire news_t      news_i,
    input  wire logic       black_to_move_i,
    // The side to move is on its own time.
    input  wire logic       running_i,
    // A pulse: the game goes on after a flag has fallen, and so without clocks.
    input  wire logic       discard_i,

    // As on cm_console.
    input  wire logic       restore_i,
    input  wire snapshot_t  restored_i,

    output clocks_t         clocks_o,
    // What the next game begins with.
    output clocks_t         fresh_o,
    // The increment is being added, a second a cycle; or time is being charged, a tenth a cycle.
    output logic            adding_o,
    output logic            charging_o,
    output logic            fallen_o,
    // The side to move has used its share for this move.
    output logic            hurry_o
);
  /* verilator lint_on UNUSEDSIGNAL */
  // Chess, then Gomoku.
  logic [1:0] timed_q;
  logic [9:0] increments_q[2];
  time_t left_q[4];

  time_t own_base_q;
  logic [9:0] own_increment_q, owed_q;
  logic [7:0] counted_q;
  logic [14:0] spent_q;
  logic [1:0] mover;
  time_t left;

  always_comb begin
    fresh_o.timed = settings_i.clock != '0;
    fresh_o.increment = PresetIncrements[settings_i.clock[2:0]];
    fresh_o.left = {2{PresetMinutes[settings_i.clock[2:0]], 10'b0}};
    if (settings_i.clock == OwnClock)
      {fresh_o.increment, fresh_o.left} = {own_increment_q, own_base_q, own_base_q};
  end

  assign clocks_o = {
    timed_q[settings_i.gomoku],
    increments_q[settings_i.gomoku],
    left_q[{settings_i.gomoku, 1'b1}],
    left_q[{settings_i.gomoku, 1'b0}]
  };
  assign adding_o = owed_q != '0;
  assign charging_o = running_i && clocks_o.timed && counted_q != tenths_i && left != '0;
  assign mover = {settings_i.gomoku, black_to_move_i ^ adding_o};
  assign left = clocks_o.left[mover[0]];
  assign fallen_o = clocks_o.timed && ready_i && left == '0;

  function automatic time_t a_tenth_less();
    a_tenth_less = left;
    a_tenth_less.tenths = left.tenths == '0 ? 4'd9 : left.tenths - 1'b1;
    if (left.tenths == '0) a_tenth_less.seconds = left.seconds == '0 ? 6'd59 : left.seconds - 1'b1;
    if (left.tenths == '0 && left.seconds == '0) a_tenth_less.minutes = left.minutes - 1'b1;
  endfunction

  function automatic time_t a_second_more();
    if (left.seconds != 6'd59) return {left.minutes, left.seconds + 1'b1, left.tenths};
    return left.minutes == MostMinutes ? left : {left.minutes + 1'b1, 6'd0, left.tenths};
  endfunction

  // In tenths: about a fortieth of what is left and four fifths of the increment, but under half.
  function automatic logic [14:0] share();
    logic [15:0] seconds;
    logic [12:0] bonus;
    seconds = {left.minutes, left.seconds};
    bonus = {clocks_o.increment, 3'b0};
    if (seconds < 16'(bonus) >> 2) bonus = {seconds[10:0], 2'b0};
    return 15'(seconds >> 2) + 15'(bonus);
  endfunction

  task automatic begin_with(input logic gomoku, input clocks_t clocks);
    timed_q[gomoku]        <= clocks.timed;
    increments_q[gomoku]   <= clocks.increment;
    left_q[{gomoku, 1'b0}] <= clocks.left[0];
    left_q[{gomoku, 1'b1}] <= clocks.left[1];
  endtask

  task automatic restore();
    own_base_q      <= {restored_i.base_minutes, restored_i.base_seconds, 4'b0};
    own_increment_q <= restored_i.base_increment;
    begin_with(restored_i.gomoku, {
      restored_i.timed, restored_i.increment,
      restored_i.black_minutes, restored_i.black_seconds, restored_i.black_tenths,
      restored_i.white_minutes, restored_i.white_seconds, restored_i.white_tenths
    });
  endtask

  always_ff @(posedge clk_i) begin
    hurry_o <= clocks_o.timed && spent_q > share();
    if (rst_i) begin
      timed_q   <= '0;
      owed_q    <= '0;
      spent_q   <= '0;
      counted_q <= tenths_i;
    end else if (restore_i) begin
      restore();
    end else if (news_i.began) begin
      begin_with(settings_i.gomoku, fresh_o);
    end else if (discard_i) begin
      timed_q[settings_i.gomoku] <= 1'b0;
    end else if (news_i.moved && clocks_o.timed) begin
      owed_q <= clocks_o.increment;
    end else if (adding_o) begin
      owed_q        <= owed_q - 1'b1;
      left_q[mover] <= a_second_more();
    end else if (!running_i || !clocks_o.timed) begin
      counted_q <= tenths_i;
    end else if (ready_i && charging_o) begin
      counted_q     <= counted_q + 1'b1;
      spent_q       <= spent_q + 15'(!hurry_o);
      left_q[mover] <= a_tenth_less();
    end
    if (news_i.shifted) spent_q <= '0;

    if (!rst_i && clocks_o.timed) assert (left.seconds < 6'd60 && left.tenths < 4'd10);
  end
endmodule

`default_nettype wire
