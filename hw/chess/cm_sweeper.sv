// Counts through the addresses of the memories that are being cleared.
`default_nettype none

module cm_sweeper #(
    parameter int TableBits = 15,
    parameter int Searches = 1
) (
    input wire logic clk_i,
    input wire logic rst_i,

    // Bit 0 for the search's tables, 1 for the repetition marks, 2 for the root filter.
    input  wire logic [2:0] start_i,
    output logic [2:0]      clearing_o,
    output logic [17:0]     address_o
);
  localparam int HistoryBits = 10 + $clog2(Searches);
  localparam logic [2:0][4:0] AddressBits = {
    5'd14, Searches > 2 ? 5'd14 : 5'd13, 5'(TableBits > HistoryBits ? TableBits : HistoryBits)
  };

  always_ff @(posedge clk_i) begin
    if (start_i != '0) begin
      {clearing_o, address_o} <= {start_i, 18'd0};
    end else if (clearing_o != '0) begin
      address_o <= address_o + 18'd1;
      for (int index = 0; index < 3; index++) begin
        if (address_o == 18'((1 << AddressBits[index]) - 1)) clearing_o[index] <= 1'b0;
      end
    end
    if (rst_i) clearing_o <= '0;
  end
endmodule

`default_nettype wire
