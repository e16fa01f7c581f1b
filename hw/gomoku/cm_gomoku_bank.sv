// Every eleventh cell: its patterns, weights and threats. In each beat the bank updates the one cell
// that it has within reach of the stone, through four stages: locate, merge, weigh, book.
`default_nettype none

module cm_gomoku_bank
  import cm_gomoku_pkg::*;
  import cm_gomoku_weights_pkg::*;
#(
    parameter int Size = 15,
    parameter int Bank = 0
) (
    input  wire logic   clk_i,
    input  wire logic   clear_i,

    // From cm_gomoku_lines.
    input  wire beat_t  beat_i,
    input  wire cells_t on_line_i,
    input  wire cells_t planes_i[2][4],

    // Four cycles after a beat: what the cell adds to each colour's totals now, and added before.
    output vector_t [1:0]  vector_o,
    output vector_t [1:0]  old_vector_o,
    output threats_t [1:0] threats_o,
    output threats_t [1:0] old_threats_o,

    // See cm_gomoku_ranks.
    input  wire query_t         query_i,
    output urgency_t [Ways-1:0] urgency_o
);
  localparam int WordBits = $clog2((Size * Size + Banks - 1) / Banks);
  localparam int PlaceBits = $clog2(Size);
  typedef logic [WordBits-1:0] word_t;

  // For a direction and the stone's bank: how many words and places away this bank's cell lies.
  function automatic logic [64*16-1:0] offsets();
    offsets = '0;
    for (int direction = 0; direction < 4; direction++) begin
      for (int steps = -Reach; steps <= Reach; steps++) begin
        int cells, from;
        cells = steps * (direction == 0 ? 1 : direction == 1 ? Size : direction == 2 ? Size + 1 : 1 - Size);
        from = (Bank - cells + Banks * Size) % Banks;
        offsets[16*(16*direction+from)+:16] = {8'((from + cells - Bank) / Banks), 8'(steps)};
      end
    end
  endfunction
  localparam logic [64*16-1:0] Offsets = offsets();

  logic located_q, merged_q, weighed_q;
  word_t located_word_q, merged_word_q, weighed_word_q;
  logic [1:0] direction_q;
  logic [4:0] place_q;

  always_ff @(posedge clk_i) begin : locate
    located_q <= beat_i.valid;
    if (beat_i.valid) begin
      located_word_q <= WordBits'(beat_i.word) + Offsets[{beat_i.direction, beat_i.bank, 4'd8}+:WordBits];
      place_q <= beat_i.place + Offsets[{beat_i.direction, beat_i.bank, 4'd0}+:5];
      direction_q <= beat_i.direction;
    end
  end

  // White's pattern and Black's, for each direction.
  logic [7:0] along_row[2**WordBits], along_column[2**WordBits];
  logic [7:0] along_diagonal[2**WordBits], along_antidiagonal[2**WordBits];

  // Where the line has ended, some other cell is weighed again, which changes nothing.
  always_ff @(posedge clk_i) begin : merge
    merged_q <= located_q;
    if (located_q) begin
      automatic logic [7:0] fresh;
      automatic logic write = on_line_i[place_q] || clear_i;
      for (int b = 0; b < 8; b++) fresh[b] = planes_i[b/4][b%4][5'(place_q[PlaceBits-1:0])];
      merged_word_q <= located_word_q;
      if (write && direction_q == 0) along_row[located_word_q] <= fresh;
      if (write && direction_q == 1) along_column[located_word_q] <= fresh;
      if (write && direction_q == 2) along_diagonal[located_word_q] <= fresh;
      if (write && direction_q == 3) along_antidiagonal[located_word_q] <= fresh;
    end
  end

  // Three block RAMs, each with a port for each colour. The last holds what each cell added to the
  // totals, and gives that as it takes the new.
  (* rom_style = "block" *) logic [$bits(vector_t)-1:0] vectors[1024] = Vectors;
  (* rom_style = "block" *) logic [$bits(weight_t)-1:0] weights[1024] = Weights;
  (* ram_style = "block" *) logic [$bits(vector_t)-1:0] booked_vectors[2*2**WordBits];
  weight_t [1:0] weight;

  always_ff @(posedge clk_i) begin
    weighed_q <= merged_q;
    weighed_word_q <= merged_word_q;
  end

  for (genvar colour = 0; colour < 2; colour++) begin : g_colour
    vector_t vector_q, booked_q, replaced_q;
    weight_t weight_q;
    assign {weight[colour], vector_o[colour], old_vector_o[colour]} = {weight_q, booked_q, replaced_q};

    always_ff @(posedge clk_i) begin : weigh
      if (merged_q) begin
        automatic shape_t shape = shape_of(
            along_row[merged_word_q][4*colour+:4], along_column[merged_word_q][4*colour+:4],
            along_diagonal[merged_word_q][4*colour+:4], along_antidiagonal[merged_word_q][4*colour+:4]);
        vector_q <= vectors[shape];
        weight_q <= weights[shape];
      end
    end

    // Not always_ff, which may share no memory with another process.
    always @(posedge clk_i) begin : book
      if (weighed_q) begin
        booked_vectors[{1'(colour), weighed_word_q}] <= vector_q;
        replaced_q <= booked_vectors[{1'(colour), weighed_word_q}];
        booked_q <= vector_q;
      end
    end
  end

  // Five implies open, which implies four, so the three need only two bits.
  function automatic logic [3:0] folded(threats_t threats);
    return {
      threats[ThreatOpen],
      threats[ThreatFive] || threats[ThreatFour] && !threats[ThreatOpen],
      threats[ThreatFork],
      threats[ThreatPromising]
    };
  endfunction

  function automatic threats_t unfolded(logic [3:0] bits);
    return {&bits[3:2], bits[3], bits[1:0], |bits[3:2]};
  endfunction

  logic [7:0] booked_threats[2**WordBits];

  always_ff @(posedge clk_i) begin : book_threats
    if (weighed_q) begin
      automatic logic [1:0][3:0] old = booked_threats[weighed_word_q];
      booked_threats[weighed_word_q] <= {folded(weight[1].threats), folded(weight[0].threats)};
      threats_o <= {weight[1].threats, weight[0].threats};
      old_threats_o <= {unfolded(old[1]), unfolded(old[0])};
    end
  end

  cm_gomoku_ranks #(
      .Bank(Bank)
  ) u_ranks (
      .clk_i,
      .write_i (weighed_q),
      .word_i  (6'(weighed_word_q)),
      .weight_i(weight),
      .query_i,
      .urgency_o
  );
endmodule

`default_nettype wire
