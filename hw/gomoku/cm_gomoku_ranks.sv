// One bank's cells as the arbiter sees them: how urgent each is for either side, and which filters
// it passes. Three words are read at once.
`default_nettype none

module cm_gomoku_ranks
  import cm_gomoku_pkg::*;
#(
    parameter int Bank = 0
) (
    input  wire logic           clk_i,

    input  wire logic           write_i,
    input  wire logic [5:0]     word_i,
    // Black's and White's.
    input  wire weight_t [1:0]  weight_i,

    // A cycle after a query: the urgency of each of the beat's cells, or 0 if it does not pass.
    input  wire query_t         query_i,
    output urgency_t [Ways-1:0] urgency_o
);
  // A cell for one side to move, with the narrowest filter that it passes. A promising four and a
  // block are defences too; and while there is a block, no other filter is used.
  typedef struct packed {
    logic [1:0] filter;
    urgency_t   urgency;
  } view_t;

  // Not every threat has a filter.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic view_t view(weight_t own, weight_t other);
  /* verilator lint_on UNUSEDSIGNAL */
    filter_e filter;
    if (other.threats[ThreatFive]) filter = FilterBlock;
    else if (own.threats[ThreatPromising]) filter = FilterPromisingFour;
    else if (own.threats[ThreatFour] || other.stop) filter = FilterDefence;
    else filter = FilterAny;
    return {filter, 6'(own.attack) + 6'(other.defence)};
  endfunction

  // Each word's beat and way, as a table: a divider would be far larger.
  function automatic logic [64*8-1:0] seats();
    seats = '0;
    for (int word = 0; word < 16 * Ways; word++) seats[8*word+:8] = {4'(word / Ways), 4'(1 << word % Ways)};
  endfunction
  localparam logic [64*8-1:0] Seats = seats();

  for (genvar way = 0; way < Ways; way++) begin : g_way
    localparam int Lane = way * Banks + Bank;
    localparam logic [63:0] Ties = (64'd2 << Lane) - 1;
    logic [2*$bits(view_t)-1:0] views[16];

    always_ff @(posedge clk_i) begin
      if (write_i) begin
        if (Seats[{word_i, 3'(way)}]) begin
          views[Seats[{word_i, 3'd4}+:4]] <= {view(weight_i[1], weight_i[0]), view(weight_i[0], weight_i[1])};
        end
      end
      if (query_i.valid) begin
        automatic view_t [1:0] both = views[query_i.beat];
        automatic view_t seen = query_i.white ? both[1] : both[0];
        automatic logic [3:0] passes = {
          seen.filter == FilterBlock, seen.filter == FilterPromisingFour, seen.filter != FilterAny, seen.urgency != 0
        };
        automatic urgency_t urgency = query_i.hint_lane == 6'(Lane) ? '1 : seen.urgency;
        automatic logic below = {urgency, 1'b0} < {query_i.ceiling, Ties[query_i.tie_lane]};
        urgency_o[way] <= passes[query_i.filter] && below ? urgency : '0;
      end
    end
  end
endmodule

`default_nettype wire
