// Wires the field, the arbiter, the evaluator and the table to the search. Outside a search the
// field takes the game's stones.
`default_nettype none

module cm_gomoku_engine
  import cm_gomoku_link_pkg::*;
  import cm_gomoku_pkg::*;
#(
    parameter int Size = 15,
    parameter int TableBits = 12
) (
    input  wire logic        clk_i,
    input  wire logic        rst_i,
    input  wire logic        standard_i,
    // The side to move in the game.
    input  wire logic        white_i,

    // The field and the table each take the low bits that they need.
    input  wire logic        clear_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire logic [13:0] sweep_i,
    /* verilator lint_on UNUSEDSIGNAL */

    // See cm_gomoku_field. Only outside a search.
    input  wire logic        toggle_i,
    input  wire cell_t       cell_i,
    input  wire logic        stone_white_i,
    input  wire logic        pass_i,
    output logic             settled_o,
    // The side to move can make five.
    output logic             can_win_o,
    input  wire logic [4:0]  peek_row_i,
    output logic [Size-1:0]  peek_black_o,
    output logic [Size-1:0]  peek_white_o,

    // See cm_gomoku_evaluator. The seed counts only in a search.
    input  wire logic [31:0] seed_i,
    input  wire logic        evaluate_i,
    output score_t           evaluation_o,

    // See cm_gomoku_search.
    input  wire logic        start_i,
    input  wire logic [5:0]  last_depth_i,
    output logic             busy_o,
    output cell_t            choice_o,
    output score_t           score_o,
    output logic [5:0]       depth_o,
    output logic             report_o,
    input  wire logic        report_ready_i,
    output logic             node_o,
    input  wire logic        stop_i,
    input  wire logic        soft_stop_i
);
  logic mover, toggle, stone_white, ready, ranked, evaluate, probe, store, pick, descend, ascend, picked;
  cell_t played, five;
  logic [31:0] key;
  totals_t totals[2], own, other;
  query_t query;
  urgency_t [Ways-1:0] urgency[Banks];
  logic [5:0] ply;
  entry_t found, stored;
  filter_e filter;
  slot_t hint;
  rank_t last, rank;

  assign own = mover ? totals[1] : totals[0];
  assign other = mover ? totals[0] : totals[1];
  assign can_win_o = own.count[ThreatFive] != 0;

  cm_gomoku_field #(
      .Size(Size)
  ) u_field (
      .clk_i,
      .standard_i,
      .clear_i,
      .sweep_i  (sweep_i[7:0]),
      .toggle_i (toggle || toggle_i),
      .cell_i   (toggle_i ? cell_i : played),
      .white_i  (toggle_i ? stone_white_i : stone_white),
      .ready_o  (ready),
      .peek_row_i,
      .peek_black_o,
      .peek_white_o,
      .pass_i,
      .key_o    (key),
      .totals_o (totals),
      .settled_o,
      .five_o   (five),
      .ranked_o (ranked),
      .query_i  (query),
      .urgency_o(urgency)
  );

  cm_gomoku_arbiter #(
      .Size(Size)
  ) u_arbiter (
      .clk_i,
      .rst_i,
      .white_i  (mover),
      .filter_i (filter),
      .hint_i   (hint),
      .ply_i    (ply),
      .start_i  (pick),
      .advance_i(descend),
      .last_i   (last),
      .return_i (ascend),
      .done_o   (picked),
      .best_o   (rank),
      .query_o  (query),
      .urgency_i(urgency)
  );

  cm_gomoku_evaluator u_evaluator (
      .clk_i,
      .enable_i(evaluate || evaluate_i),
      .own_i   (own),
      .other_i (other),
      .key_i   (key),
      .seed_i  (busy_o ? seed_i : '0),
      .score_o (evaluation_o)
  );

  cm_gomoku_table #(
      .TableBits(TableBits)
  ) u_table (
      .clk_i,
      .clear_i,
      .sweep_i     (sweep_i[TableBits-1:0]),
      .new_search_i(start_i),
      .key_i       (key),
      .ply_i       (ply),
      .probe_i     (probe),
      .entry_o     (found),
      .store_i     (store),
      .entry_i     (stored)
  );

  cm_gomoku_search #(
      .Size(Size)
  ) u_search (
      .clk_i,
      .rst_i,
      .start_i,
      .white_i,
      .last_depth_i,
      .busy_o,
      .choice_o,
      .score_o,
      .depth_o,
      .report_o,
      .report_ready_i,
      .node_o,
      .stop_i,
      .soft_stop_i,
      .mover_o     (mover),
      .toggle_o    (toggle),
      .cell_o      (played),
      .stone_white_o(stone_white),
      .ready_i     (ready),
      .ranked_i    (ranked),
      .settled_i   (settled_o),
      .five_i      (five),
      .own_i       (own),
      .other_i     (other),
      .evaluate_o  (evaluate),
      .evaluation_i(evaluation_o),
      .ply_o       (ply),
      .probe_o     (probe),
      .entry_i     (found),
      .store_o     (store),
      .entry_o     (stored),
      .filter_o    (filter),
      .hint_o      (hint),
      .pick_o      (pick),
      .descend_o   (descend),
      .last_o      (last),
      .ascend_o    (ascend),
      .picked_i    (picked),
      .rank_i      (rank)
  );
endmodule

`default_nettype wire
