hw/io/cm_link_pkg.sv
hw/gomoku/cm_gomoku_link_pkg.sv
hw/gomoku/cm_gomoku_core.sv
