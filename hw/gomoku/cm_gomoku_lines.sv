// The stones, stored once for each direction as whole lines. Placing or removing a stone takes four
// beats, one a direction: each rewrites a line and classifies all its cells for both colours.
`default_nettype none

module cm_gomoku_lines
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
#(
    parameter int Size = 15
) (
    input  wire logic       clk_i,
    input  wire logic       standard_i,

    // While clear_i holds, sweep_i must count through every value twice. The beats then carry
    // empty planes to every word of the banks.
    input  wire logic       clear_i,
    input  wire logic [7:0] sweep_i,

    // Places a stone on an empty cell, or removes it. Only while ready_o.
    input  wire logic       toggle_i,
    input  wire cell_t      cell_i,
    input  wire logic       white_i,
    output logic            ready_o,

    // A cycle after peek_row_i, with ready_o and no toggle, these are that row's stones.
    input  wire logic [4:0] peek_row_i,
    output logic [Size-1:0] peek_black_o,
    output logic [Size-1:0] peek_white_o,

    // A beat comes a cycle after its read, and its planes one cycle later still.
    output beat_t           beat_o,
    output cells_t          on_line_o,
    output cells_t          planes_o[2][4],

    // Two cycles after a stone's last beat: a cell where its colour now makes five, if it has made one.
    output cell_t           five_o
);
  localparam cells_t Board = (1 << Size) - 1;

  (* no_rw_check *) logic [2*Size-1:0] lines[256];
  logic [2*Size-1:0] read_q;
  logic [7:0] address, address_q;
  // The direction to read next. The first is read as the stone arrives.
  logic [1:0] direction_q;
  cell_t cell_q;
  logic white_q, reading_q;

  assign ready_o = direction_q == DirectionRow;
  assign {peek_white_o, peek_black_o} = read_q;

  always_comb begin
    address[7:6] = direction_q;
    unique case (direction_q)
      DirectionRow: address[5:0] = {1'b0, toggle_i ? cell_i.row : peek_row_i};
      DirectionColumn: address[5:0] = 6'(cell_q.column);
      DirectionDiagonal: address[5:0] = 6'(cell_q.row) - 6'(cell_q.column);
      default: address[5:0] = 6'(cell_q.row) + 6'(cell_q.column);
    endcase
  end

  always_ff @(posedge clk_i) begin
    assert (clear_i || ready_o || !toggle_i);
    read_q <= lines[address];
    address_q <= clear_i ? sweep_i : address;
    reading_q <= !clear_i && (toggle_i || !ready_o);
    if (toggle_i || !ready_o) direction_q <= direction_q + 1;
    if (clear_i) direction_q <= DirectionRow;
    if (toggle_i) begin
      cell_q <= cell_i;
      white_q <= white_i;
    end
  end

  // A cell's word and bank. Each row's start is a constant, so that this needs no division.
  function automatic logic [9:0] home(cell_t at);
    logic [5:0] word;
    logic [4:0] bank;
    {word, bank} = '0;
    for (int row = 0; row < Size; row++) begin
      if (at.row == 5'(row)) {word, bank} = {6'(row * Size / Banks), 5'(row * Size % Banks)};
    end
    bank += at.column;
    if (bank >= 5'(2 * Banks)) return {word + 6'd2, 4'(bank - 5'(2 * Banks))};
    if (bank >= 5'(Banks)) return {word + 6'd1, 4'(bank - 5'(Banks))};
    return {word, 4'(bank)};
  endfunction

  // Places count along the columns, except in a column. A diagonal's number gives its extent.
  function automatic cells_t extent(logic [7:0] line);
    unique case (line[7:6])
      DirectionDiagonal: return line[5] ? Board << 5'(-line[4:0]) : Board >> line[4:0];
      DirectionAntidiagonal: return cells_t'(64'(Board) << line[5:0] >> (Size - 1));
      default: return Board;
    endcase
  endfunction

  always_comb begin
    beat_o.valid = reading_q || clear_i;
    beat_o.direction = clear_i ? sweep_i[1:0] : address_q[7:6];
    {beat_o.word, beat_o.bank} = clear_i ? {sweep_i[7:2], 4'd0} : home(cell_q);
    beat_o.place = address_q[7:6] == DirectionColumn ? cell_q.row : cell_q.column;
  end

  logic classified_q;
  logic [1:0] classified_direction_q;

  always_ff @(posedge clk_i) begin
    classified_q <= reading_q;
    if (beat_o.valid) begin
      automatic logic [Size-1:0] stone = Size'(1) << beat_o.place;
      automatic logic [1:0][Size-1:0] line = read_q ^ (white_q ? {stone, Size'(0)} : {Size'(0), stone});
      automatic cells_t on_line = clear_i ? '0 : extent(address_q) & Board;
      automatic cells_t empty = on_line & ~32'(line[0]) & ~32'(line[1]);
      lines[address_q] <= clear_i ? '0 : line;
      on_line_o <= on_line;
      classified_direction_q <= address_q[7:6];
      for (int colour = 0; colour < 2; colour++) begin
        automatic cells_t plane0, plane1, plane2, plane3;
        classify(32'(line[colour]), empty, standard_i, plane0, plane1, plane2, plane3);
        planes_o[colour][0] <= plane0;
        planes_o[colour][1] <= plane1;
        planes_o[colour][2] <= plane2;
        planes_o[colour][3] <= plane3;
      end
    end
  end

  // With two such cells the game is decided, and nobody asks where they are.
  always_ff @(posedge clk_i) begin : find_five
    if (classified_q) begin
      automatic cells_t fives = white_q ? planes_o[1][3] & planes_o[1][1] : planes_o[0][3] & planes_o[0][1];
      automatic logic [4:0] place = '0;
      for (int at = 0; at < Size; at++) place |= fives[at] ? 5'(at) : '0;
      if (fives != 0) begin
        unique case (classified_direction_q)
          DirectionRow: five_o <= {cell_q.row, place};
          DirectionColumn: five_o <= {place, cell_q.column};
          DirectionDiagonal: five_o <= {cell_q.row + place - cell_q.column, place};
          default: five_o <= {cell_q.row - place + cell_q.column, place};
        endcase
      end
    end
  end
endmodule

`default_nettype wire
