-f hw/chess/chess.f
crates/sim/designs/product/cm_chess_probed.sv
--top-module cm_chess_probed
