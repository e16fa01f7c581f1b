// Looks a position up in the opening book by walking its ROM, an entry a cycle.
// A position's entries are adjacent, and each holds its share of the play as a running total.
`default_nettype none

module cm_chess_book (
    input  wire logic        clk_i,
    input  wire logic        rst_i,

    // A pulse starts the walk and samples chance_i. The key's low bits hold until it is done.
    input  wire logic        start_i,
    input  wire logic [20:0] key_i,
    input  wire logic [2:0]  chance_i,

    // High from the end of a walk until the next start.
    output logic             done_o,
    output logic             found_o,
    output logic [11:0]      move_o
);
  typedef struct packed {
    logic [20:0] key;
    logic [2:0]  last_chance;
    logic [11:0] move;
  } entry_t;

  logic [10:0] address_q;
  logic [2:0] chance_q;
  entry_t entry;

  cm_book_rom u_rom (
      .clk_i,
      .read_i(!done_o),
      .address_i(address_q[9:0]),
      .word_o(entry)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      done_o    <= rst_i;
      found_o   <= 1'b0;
      address_q <= '0;
      chance_q  <= chance_i;
    end else if (!done_o) begin
      address_q <= address_q + 1'b1;
      done_o    <= address_q[10];
      move_o    <= entry.move;
      if (address_q != '0 && entry.key == key_i && chance_q <= entry.last_chance) begin
        done_o  <= 1'b1;
        found_o <= 1'b1;
      end
    end
  end
endmodule

`default_nettype wire
