// The sending half of an SPI peripheral in mode 0: byte 0 first, highest bit first.
// It samples the bus with clk_i, so each half of the bus's clock must last four cycles or more.
`default_nettype none

module cm_spi_sender #(
    // A power of two. Reading past the last byte starts again at the first.
    parameter int Bytes = 8
) (
    input  wire logic                  clk_i,

    // The bus, from any clock.
    input  wire logic                  select_n_i,
    input  wire logic                  sck_i,
    output logic                       sdo_o,

    // data_i must hold while selected_o is high.
    input  wire logic [Bytes-1:0][7:0] data_i,
    output logic                       selected_o
);
  if (Bytes < 2 || (Bytes & (Bytes - 1)) != 0) begin : gen_bad_parameter
    $error("Bytes must be a power of two, and at least 2");
  end

  typedef struct packed {
    logic [$clog2(Bytes)-1:0] byte_index;
    logic [2:0] bits_sent;
  } place_t;

  logic select_n, sck, sck_q;
  cm_synchronizer #(.Width(2)) u_bus (.clk_i, .async_i({select_n_i, sck_i}), .sync_o({select_n, sck}));
  assign selected_o = !select_n;

  // The controller has sampled at the rising edge, so the next bit can follow that edge: it then has
  // most of a period to arrive.
  place_t place_q;
  always_ff @(posedge clk_i) begin
    sck_q <= sck;
    sdo_o <= data_i[place_q.byte_index][~place_q.bits_sent];
    if (select_n) place_q <= '0;
    else if (sck && !sck_q) place_q <= place_q + 1'b1;
  end
endmodule

`default_nettype wire
