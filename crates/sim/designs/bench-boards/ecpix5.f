-f crates/sim/designs/bench-boards/ecp5.args
hw/boards/ecpix5/cm_ecpix5.sv
-DECPIX5
-DOSCILLATOR_KHZ=100000
