-f crates/sim/designs/bench-boards/machine.args
hw/boards/de10lite/stand_ins.v
hw/boards/de10lite/cm_de10lite.sv
-DDE10LITE
