hw/io/cm_synchronizer.sv
hw/io/cm_ps2_port.sv
hw/io/cm_ps2_mouse.sv
--top-module cm_ps2_mouse
