-f crates/sim/designs/bench-boards/ecp5.args
hw/boards/colorlight_i9/cm_colorlight_i9.sv
