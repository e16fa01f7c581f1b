-f crates/sim/designs/bench-boards/machine.args
hw/io/cm_tmds_encoder.sv
hw/io/cm_dvi.sv
hw/boards/ulx3s/stand_ins.v
-f hw/boards/ulx3s/ulx3s.f
hw/boards/ulx3s/cm_ulx3s_console.sv
-DULX3S_CONSOLE
