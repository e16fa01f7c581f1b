// Puts any core's command port on a Wishbone B4 bus, as a classic slave of 32 bits with an
// interrupt. docs/integrating.md has the register map. Every access ends in its second cycle.
`default_nettype none

module cm_wishbone
  import cm_link_pkg::*;
#(
    // For a master that ignores ERR. At 1, such an access ends with ACK, reads zero, and sets a bit
    // in STATUS until that is written with a one.
    parameter int AckErrors = 0
) (
    input  wire logic        clk_i,
    input  wire logic        rst_i,

    input  wire logic        wb_cyc_i,
    input  wire logic        wb_stb_i,
    input  wire logic        wb_we_i,
    // Counts words: bits 5 to 2 of the byte address.
    input  wire logic [3:0]  wb_adr_i,
    input  wire logic [3:0]  wb_sel_i,
    input  wire logic [31:0] wb_dat_i,
    output logic      [31:0] wb_dat_o,
    output logic             wb_ack_o,
    // Ends, with no effect, an access that would lose a message or that names no register.
    output logic             wb_err_o,
    // A level: high while a response waits and the interrupt is enabled.
    output logic             irq_o,

    output logic             request_valid_o,
    input  wire logic        request_ready_i,
    output request_t         request_o,
    input  wire logic        response_valid_i,
    output logic             response_ready_o,
    input  wire response_t   response_i
);
  // "CMW", and the version of the register map.
  localparam logic [31:0] Signature = {"CMW", 8'd1};

  localparam logic [3:0] AtSignature = 4'd0;
  localparam logic [3:0] AtStatus = 4'd1;
  localparam logic [3:0] AtControl = 4'd2;
  localparam logic [3:0] AtRequestHead = 4'd4;
  localparam logic [3:0] AtRequestLow = 4'd5;
  localparam logic [3:0] AtRequestHigh = 4'd6;
  localparam logic [3:0] AtSend = 4'd7;
  localparam logic [3:0] AtResponseHead = 4'd8;
  localparam logic [3:0] AtResponseLow = 4'd9;
  localparam logic [3:0] AtResponseHigh = 4'd10;
  localparam logic [3:0] AtTake = 4'd11;
  localparam int FailedBit = 2;
  localparam logic Acks = AckErrors == 1;

  if (AckErrors != 0 && AckErrors != 1) begin : g_bad_ack_errors
    $error("AckErrors must be 0 or 1");
  end

  logic [2:0][3:0][7:0] request_q;
  logic [2:0][31:0] response_words;
  logic [31:0] value;
  logic interrupt_enabled_q, failed_q, ack_q, err_q, addressed, begins, allowed, writes;

  assign addressed = wb_cyc_i && wb_stb_i;
  assign begins = addressed && !ack_q && !err_q;
  assign writes = begins && allowed && wb_we_i;
  assign wb_ack_o = ack_q && addressed;
  assign wb_err_o = err_q && addressed;
  assign irq_o = interrupt_enabled_q && response_valid_i;
  assign request_o = request_q;
  assign response_words = response_i;
  assign response_ready_o = writes && wb_adr_i == AtTake;

  always_comb begin
    case (wb_adr_i)
      AtSignature: {allowed, value} = {!wb_we_i, Signature};
      AtStatus: {allowed, value} = {!wb_we_i || Acks, 29'b0, Acks && failed_q, response_valid_i, request_valid_o};
      AtControl: {allowed, value} = {1'b1, 31'b0, interrupt_enabled_q};
      AtRequestHead, AtRequestLow, AtRequestHigh:
        {allowed, value} = {!wb_we_i || !request_valid_o, request_q[wb_adr_i[1:0]]};
      AtSend: {allowed, value} = {wb_we_i && !request_valid_o, 32'b0};
      AtResponseHead, AtResponseLow, AtResponseHigh:
        {allowed, value} = {!wb_we_i && response_valid_i, response_words[wb_adr_i[1:0]]};
      AtTake: {allowed, value} = {wb_we_i && response_valid_i, 32'b0};
      default: {allowed, value} = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    ack_q <= begins && (allowed || Acks);
    err_q <= begins && !allowed && !Acks;
    wb_dat_o <= Acks && !allowed ? '0 : value;
    if (begins && !allowed) failed_q <= 1'b1;
    if (writes && wb_adr_i == AtStatus && wb_sel_i[0] && wb_dat_i[FailedBit]) failed_q <= 1'b0;
    if (request_ready_i) request_valid_o <= 1'b0;
    if (writes && wb_adr_i == AtSend) request_valid_o <= 1'b1;
    if (writes && wb_adr_i == AtControl && wb_sel_i[0]) interrupt_enabled_q <= wb_dat_i[0];
    for (int word = 0; word < 3; word++) begin
      for (int lane = 0; lane < 4; lane++) begin
        if (writes && wb_adr_i == AtRequestHead + 4'(word) && wb_sel_i[lane]) begin
          request_q[word][lane] <= wb_dat_i[8*lane+:8];
        end
      end
    end
    if (rst_i) begin
      ack_q <= 1'b0;
      err_q <= 1'b0;
      failed_q <= 1'b0;
      request_q <= '0;
      request_valid_o <= 1'b0;
      interrupt_enabled_q <= 1'b0;
    end
  end

`ifdef FORMAL
  // The bus's rules, whatever the master does. formal/cm_register_map_proof.sv has the registers'.
  logic waited_q;
  always_ff @(posedge clk_i) waited_q <= !rst_i && wb_cyc_i && wb_stb_i && !wb_ack_o && !wb_err_o;

  always_comb begin
    if (!rst_i) begin
      ends_in_its_second_cycle: assert ((wb_ack_o || wb_err_o) == (wb_cyc_i && wb_stb_i && waited_q));
      ends_one_way: assert (!wb_err_o || !wb_ack_o && !Acks);
    end
  end
`endif
endmodule

`default_nettype wire
