// The board's half of the serial protocol (docs/serial.md): it takes each request once and in
// order, and picks the frame to send next. All retrying is the host's.
`default_nettype none

module cm_session
  import cm_link_pkg::*;
  import cm_frame_pkg::*;
#(
    // A bit for each game that has a core, and the cores' clock: Welcome tells both.
    parameter logic [7:0] Games = 8'b1,
    parameter int CoreKhz = 40_000,
    // A host that is silent this long while it holds a core loses its session.
    parameter int SilenceCycles = 200_000_000
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,

    input  wire logic       rx_valid_i,
    input  wire logic       rx_damaged_i,
    input  wire frame_t     rx_frame_i,
    output logic            tx_valid_o,
    input  wire logic       tx_ready_i,
    output frame_t          tx_frame_o,

    output logic            open_o,
    // The core that the port must lead to. It changes only while the port is quiet.
    output logic      [2:0] game_o,
    output logic            request_valid_o,
    input  wire logic       request_ready_i,
    output request_t        request_o,
    input  wire logic       response_valid_i,
    output logic            response_ready_o,
    input  wire response_t  response_i
);
  localparam int SilenceBits = $clog2(SilenceCycles + 1);

  /* verilator lint_off UNUSEDSIGNAL */
  control_t control;
  /* verilator lint_on UNUSEDSIGNAL */
  control_t notice;
  logic hello, poll, is_request, in_session, in_order, accepted, missed, timed_out, restart;

  count_t expected_q, written, replay_number;
  logic [31:0] token_q;
  logic [2:0] wanted_game_q;
  logic [SilenceBits-1:0] silence_q;
  // The frame that waits to go out ahead of the responses.
  logic notice_due_q;
  logic [7:0] notice_kind_q;
  // One Missed is enough for a run of lost requests.
  logic complained_q;

  logic queue_ready, queued_valid, queued_ready, kept_valid, kept_ready, replay_valid;
  logic clearing, busy;
  request_t queued;
  response_t replayed;

  assign control = rx_frame_i.body;
  assign hello = rx_valid_i && rx_frame_i.kind == FrameHello;
  assign poll = rx_valid_i && rx_frame_i.kind == FramePoll;
  assign is_request = rx_valid_i && rx_frame_i.kind == FrameRequest;
  assign in_session = poll || is_request || rx_valid_i && rx_frame_i.kind == FrameAcknowledge;
  assign in_order = open_o && is_request && rx_frame_i.number == expected_q;
  assign accepted = in_order && queue_ready;
  assign missed = open_o && (rx_damaged_i || is_request && !accepted);
  assign timed_out = silence_q == SilenceBits'(SilenceCycles);
  assign restart = hello || timed_out;

  cm_fifo #(.Width($bits(request_t)), .AddressBits(WindowBits)) u_requests (
      .clk_i,
      .rst_i      (rst_i || restart),
      .in_valid_i (in_order),
      .in_ready_o (queue_ready),
      .in_i       (rx_frame_i.body),
      .out_valid_o(queued_valid),
      .out_ready_i(queued_ready),
      .out_o      (queued)
  );

  cm_port_guard u_guard (
      .clk_i,
      .rst_i,
      .abandon_i              (restart),
      .clearing_o             (clearing),
      .busy_o                 (busy),
      .client_request_valid_i (queued_valid),
      .client_request_ready_o (queued_ready),
      .client_request_i       (queued),
      .client_response_valid_o(kept_valid),
      .client_response_ready_i(kept_ready),
      .core_request_valid_o   (request_valid_o),
      .core_request_ready_i   (request_ready_i),
      .core_request_o         (request_o),
      .core_response_valid_i  (response_valid_i),
      .core_response_ready_o  (response_ready_o),
      .core_response_last_i   (response_i.last)
  );

  cm_replay_buffer u_responses (
      .clk_i,
      .rst_i        (rst_i || restart),
      .in_valid_i   (kept_valid),
      .in_ready_o   (kept_ready),
      .in_i         (response_i),
      .written_o    (written),
      .acknowledge_i(open_o && in_session),
      .rewind_i     (poll),
      .expected_i   (rx_frame_i.expected),
      .out_valid_o  (replay_valid),
      .out_ready_i  (tx_ready_i && !notice_due_q),
      .out_o        (replayed),
      .number_o     (replay_number)
  );

  assign notice = '{core_khz: 32'(CoreKhz), token: token_q, spare: '0, games: Games, version: FrameVersion};
  assign tx_valid_o = notice_due_q || replay_valid;
  assign tx_frame_o = '{
      body: notice_due_q ? notice : replayed,
      expected: expected_q,
      number: notice_due_q ? written : replay_number,
      kind: notice_due_q ? notice_kind_q : FrameResponse
  };

  always_ff @(posedge clk_i) begin
    if (tx_ready_i) notice_due_q <= 1'b0;
    if (hello || poll) token_q <= control.token;
    if (hello || poll || in_session && !open_o) begin
      notice_due_q  <= 1'b1;
      notice_kind_q <= hello ? FrameWelcome : open_o ? FrameStatus : FrameNoSession;
    end else if (missed && !complained_q && !notice_due_q) begin
      notice_due_q  <= 1'b1;
      notice_kind_q <= FrameMissed;
      complained_q  <= 1'b1;
    end
    if (hello || poll || accepted) complained_q <= 1'b0;

    if (accepted) expected_q <= expected_q + 1'b1;
    silence_q <= busy && open_o && !rx_valid_i && !timed_out ? silence_q + 1'b1 : '0;
    if (clearing && !busy) game_o <= wanted_game_q;
    if (timed_out) open_o <= 1'b0;
    if (hello) begin
      open_o <= control.version == FrameVersion && control.games < 8'd8 && Games[control.games[2:0]];
      wanted_game_q <= control.games[2:0];
      expected_q <= '0;
    end
    if (rst_i) begin
      open_o <= 1'b0;
      game_o <= '0;
      silence_q <= '0;
      // A host that is waiting for a move learns of the reset at once.
      notice_due_q <= 1'b1;
      notice_kind_q <= FrameNoSession;
    end
  end
endmodule

`default_nettype wire
