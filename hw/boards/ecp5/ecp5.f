// cm_ecp5_engine, after hw/chess/chess.f.
-f hw/machine/engine.f
hw/boards/ulx3s/cm_ulx3s_pkg.sv
hw/boards/ulx3s/cm_ecp5_pll.sv
hw/boards/ecp5/cm_ecp5_engine.sv
