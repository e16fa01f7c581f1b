// Brings signals from another clock, or from a pin, into this one, two cycles late.
// Each bit crosses alone: a wider value must change one bit at a time.
`default_nettype none

module cm_synchronizer #(
    parameter int Width = 1
) (
    input  wire logic             clk_i,
    input  wire logic [Width-1:0] async_i,
    output logic      [Width-1:0] sync_o
);
  (* async_reg = "true" *) logic [Width-1:0] first_q, second_q;

  always_ff @(posedge clk_i) begin
    first_q  <= async_i;
    second_q <= first_q;
  end

  assign sync_o = second_q;
endmodule

`default_nettype wire
