hw/io/cm_synchronizer.sv
hw/io/cm_crossing.sv
hw/io/cm_port_crossing.sv
hw/io/cm_port_arbiter.sv
hw/io/cm_reset.sv
