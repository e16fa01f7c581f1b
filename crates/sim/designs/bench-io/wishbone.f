hw/io/cm_link_pkg.sv
hw/io/cm_wishbone.sv
--top-module cm_wishbone
