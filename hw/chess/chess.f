hw/io/cm_link_pkg.sv
hw/chess/cm_chess_link_pkg.sv
hw/chess/cm_chess_core.sv
