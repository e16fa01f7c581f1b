// The ULX3S's engine build.
hw/io/cm_link_pkg.sv
hw/io/cm_memory_pkg.sv
hw/chess/generated/cm_chess_link_pkg.sv
crates/sim/designs/product/cm_core_sockets.sv
-f hw/machine/engine.f
hw/boards/ulx3s/stand_ins.v
-f hw/boards/ulx3s/ulx3s.f
crates/sim/designs/product/cm_board_bench.sv
-DULX3S
--top-module cm_board_bench
--x-initial unique
