// Makes the session's requests at one game's command port, one at a time, and can stop a search.
`default_nettype none

module cm_core_ports
  import cm_link_pkg::*;
  import cm_snapshot_pkg::*;
  import cm_session_pkg::*;
(
    input  wire logic           clk_i,
    input  wire logic           rst_i,

    // The game may change only while no request is open.
    input  wire logic           gomoku_i,
    input  wire ask_t           ask_i,
    // The data of a SetPlane.
    input  wire logic [63:0]    plane_i,
    // Sends one Stop after the open request. Its own response is not passed on.
    input  wire logic           stop_i,
    output answer_t             answer_o,
    output logic                idle_o,

    // Chess, then Gomoku. Both see the same request.
    output logic          [1:0] request_valid_o,
    input  wire logic     [1:0] request_ready_i,
    output request_t            request_o,
    input  wire logic     [1:0] response_valid_i,
    input  wire logic           response_ready_i,
    input  wire response_t [1:0] response_i
);
  logic open_q, stopping_q;

  assign idle_o = !open_q && !stopping_q;

  task automatic take(input response_t response);
    if (response.id == IdStop) begin
      stopping_q <= 1'b0;
    end else begin
      answer_o <= {
        1'b1, response.last, response.kind == KindRefused, response.kind, response.arg, response.data
      };
    end
  endtask

  always_ff @(posedge clk_i) begin
    answer_o.fresh    <= 1'b0;
    answer_o.answered <= 1'b0;
    request_valid_o   <= request_valid_o & ~request_ready_i;
    if (answer_o.answered) open_q <= 1'b0;
    if (response_valid_i[gomoku_i] && response_ready_i) take(response_i[gomoku_i]);

    if (rst_i) begin
      request_valid_o <= '0;
      open_q          <= 1'b0;
      stopping_q      <= 1'b0;
    end else if (idle_o && ask_i.valid) begin
      open_q          <= 1'b1;
      request_valid_o <= 2'b01 << gomoku_i;
      request_o       <= '{data: 64'(ask_i.data), arg: ask_i.arg, opcode: ask_i.opcode, id: 8'(ask_i.id)};
      if (ask_i.opcode == cm_chess_link_pkg::OpSetPlane) request_o.data <= plane_i;
    end else if (stop_i && open_q && !stopping_q && request_valid_o == '0) begin
      stopping_q       <= 1'b1;
      request_valid_o  <= 2'b01 << gomoku_i;
      request_o.id     <= IdStop;
      request_o.opcode <= OpStop;
    end

    if (!rst_i) assert (!response_valid_i[!gomoku_i] && (open_q || !answer_o.fresh));
  end
endmodule

`default_nettype wire
