hw/io/cm_memory_pkg.sv
hw/io/cm_synchronizer.sv
-f hw/io/sdram.f
hw/io/cm_sdram_pins.sv
crates/sim/designs/product/cm_sdram_bench.sv
--top-module cm_sdram_bench
