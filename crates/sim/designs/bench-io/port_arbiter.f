hw/io/cm_link_pkg.sv
hw/io/cm_port_arbiter.sv
--top-module cm_port_arbiter
