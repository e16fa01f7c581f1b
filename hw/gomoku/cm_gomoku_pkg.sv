// The Gomoku core's inner types, and the classification of lines and cells.
// crates/model/src/gomoku/patterns.rs is the twin of the functions.

// No design uses every constant.
/* verilator lint_off UNUSEDPARAM */
package cm_gomoku_pkg;
  // Cell i, counted row by row, lives in bank i % 11 at word i / 11. The eleven cells of a line
  // that a stone can affect then lie in eleven different banks, in every direction.
  localparam int Banks = 11;
  localparam int Reach = 5;

  // The arbiter reads this many words of every bank in a beat.
  localparam int Ways = 3;
  localparam int Lanes = Banks * Ways;

  // Bit i is cell i of a line. Synthesis drops the bits above the board's size.
  typedef logic [31:0] cells_t;

  // What a stone would make along one line: 1 to 3 are twos, 4 to 6 threes, 7 to 9 fours, and 10 five.
  typedef logic [3:0] pattern_t;

  // A cell's three best patterns. The second and third count as a Four at most.
  typedef struct packed {
    pattern_t   best;
    logic [2:0] second;
    logic [2:0] third;
  } shape_t;

  // What a cell of some shape adds to its side's sums: a value, and two learned features.
  typedef struct packed {
    logic signed [4:0] second;
    logic signed [4:0] first;
    logic signed [7:0] value;
  } vector_t;

  // The threats that are counted, as bits of threats_t.
  localparam int ThreatFour = 0, ThreatPromising = 1, ThreatFork = 2, ThreatOpen = 3, ThreatFive = 4;
  localparam int Threats = 5;
  typedef logic [Threats-1:0] threats_t;

  // What a shape is to the search: its threats, and the priority that it gives its cell when its
  // side is to move, and when the other is.
  typedef struct packed {
    // The other side's stone here may stop an open three.
    logic       stop;
    threats_t   threats;
    logic [4:0] attack;
    logic [4:0] defence;
  } weight_t;

  // What one side's empty cells add up to. Counts stop at 7.
  typedef struct packed {
    logic signed [13:0]      second;
    logic signed [13:0]      first;
    logic signed [16:0]      value;
    logic [Threats-1:0][2:0] count;
  } totals_t;

  // The line of one beat, as the banks locate their cells in it.
  typedef struct packed {
    logic       valid;
    logic [1:0] direction;
    // The stone's own word, bank and place on the line.
    logic [5:0] word;
    logic [3:0] bank;
    logic [4:0] place;
  } beat_t;

  // Cell number beat * Lanes + lane.
  typedef struct packed {
    logic [3:0] beat;
    logic [5:0] lane;
  } slot_t;
  localparam slot_t NoSlot = '1;

  // Cells are picked by falling urgency, and then by rising number. Urgency 0 is no cell.
  typedef logic [5:0] urgency_t;
  typedef struct packed {
    urgency_t urgency;
    slot_t    slot;
  } rank_t;

  typedef enum logic [1:0] {
    FilterAny,
    // The mover's fours, and the cells that may stop the other side's open three.
    FilterDefence,
    FilterPromisingFour,
    // The cell where the other side would make five.
    FilterBlock
  } filter_e;

  // One beat of a pick.
  typedef struct packed {
    logic       valid;
    logic [3:0] beat;
    logic       white;
    filter_e    filter;
    // A cell passes below this urgency, and at it from lane tie_lane on.
    urgency_t   ceiling;
    logic [5:0] tie_lane;
    logic [5:0] hint_lane;
  } query_t;

  // Quarter plies.
  typedef logic signed [8:0] depth_t;

  typedef struct packed {
    slot_t              best;
    logic signed [15:0] score;
    logic [7:0]         depth;
    // The true score is at least, and at most, this one. Neither is no entry.
    logic               lower;
    logic               upper;
  } entry_t;

  // The cells inside windows, where bit i of a window is the five cells from i on.
  function automatic cells_t covered(cells_t windows);
    return windows | windows << 1 | windows << 2 | windows << 3 | windows << 4;
  endfunction

  // Two neighbouring windows with empty outer ends make the four cells between them open. Gives
  // the cells that are open in one way or more, or in two or more.
  function automatic cells_t open_cells(cells_t windows, cells_t empty, logic twice);
    cells_t a, b, c, d;
    a = (windows & windows >> 1 & empty) << 1;
    b = a << 1;
    c = a << 2;
    d = a << 3;
    return twice ? (a | b) & (c | d) | a & b | c & d : a | b | c | d;
  endfunction

  // Classifies a whole line. Plane b of the result is bit b of every cell's pattern.
  task automatic classify(input cells_t own, input cells_t empty, input logic standard,
                          output cells_t plane0, plane1, plane2, plane3);
    cells_t free, partial, first_carry, second_carry, odd, ones, twos, threes;
    cells_t five, open_four, end_four, four, wide_three, open_three, three, wide_two, open_two, two;
    free = own | empty;
    free = free & free >> 1 & free >> 2 & free >> 3 & free >> 4;
    if (standard) free &= ~(own << 1 | own >> 5);

    partial = own ^ own >> 1 ^ own >> 2;
    first_carry = own & own >> 1 | own >> 2 & (own ^ own >> 1);
    odd = partial ^ own >> 3 ^ own >> 4;
    second_carry = partial & own >> 3 | own >> 4 & (partial ^ own >> 3);
    ones = free & odd & ~first_carry & ~second_carry;
    twos = free & ~odd & (first_carry ^ second_carry);
    threes = free & odd & (first_carry ^ second_carry);

    // The cells with each pattern or a better one.
    five = covered(free & first_carry & second_carry);
    open_four = five | open_cells(threes, empty, 1'b0);
    end_four = open_four | threes & empty >> 5 | (threes & empty << 1) << 4;
    four = five | covered(threes);
    wide_three = four | open_cells(twos, empty, 1'b1);
    open_three = four | open_cells(twos, empty, 1'b0);
    three = four | covered(twos);
    wide_two = three | open_cells(ones, empty, 1'b1);
    open_two = three | open_cells(ones, empty, 1'b0);
    two = three | covered(ones);

    plane0 = empty & (two & ~open_two | wide_two & ~three | open_three & ~wide_three
                      | four & ~end_four | open_four & ~five);
    plane1 = empty & (open_two & ~three | wide_three & ~end_four | five);
    plane2 = empty & three & ~end_four;
    plane3 = empty & end_four;
  endtask

  // As plain logic: for four bits that is smaller than a carry chain.
  function automatic logic above(pattern_t a, pattern_t b);
    pattern_t more;
    logic [3:1] same;
    more = a & ~b;
    same = ~(a[3:1] ^ b[3:1]);
    return more[3] || same[3] && (more[2] || same[2] && (more[1] || same[1] && more[0]));
  endfunction

  // The better pattern, and then the other.
  function automatic logic [7:0] ordered(pattern_t a, pattern_t b);
    return above(b, a) ? {b, a} : {a, b};
  endfunction

  function automatic pattern_t four_at_most(pattern_t pattern);
    return {1'b0, pattern[2:0] | {3{pattern[3]}}};
  endfunction

  // A sorting network of five comparisons.
  function automatic shape_t shape_of(pattern_t a, pattern_t b, pattern_t c, pattern_t d);
    logic [7:0] first, last, highs, middle;
    pattern_t low;
    first = ordered(a, b);
    last = ordered(c, d);
    highs = ordered(first[7:4], last[7:4]);
    low = 4'(ordered(four_at_most(first[3:0]), four_at_most(last[3:0])) >> 4);
    middle = ordered(four_at_most(highs[3:0]), low);
    return {highs[7:4], 3'(middle >> 4), 3'(middle)};
  endfunction

  // Whether a number is so much or more, as a look-up and not a carry chain.
  function automatic logic at_least(logic [3:0] number, int least);
    logic [15:0] numbers;
    numbers = 16'hffff << least;
    return numbers[number];
  endfunction
endpackage
/* verilator lint_on UNUSEDPARAM */
