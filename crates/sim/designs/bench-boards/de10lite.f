-f crates/sim/designs/bench-boards/machine.args
-f hw/io/sdram.f
hw/io/cm_sdram_pins.sv
hw/boards/de10lite/stand_ins.v
hw/boards/de10lite/cm_de10lite.sv
-DDE10LITE
