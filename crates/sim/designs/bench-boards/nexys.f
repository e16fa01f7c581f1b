-f crates/sim/designs/bench-boards/machine.args
hw/boards/nexys/stand_ins.v
hw/boards/nexys/cm_nexys.sv
-DNEXYS
