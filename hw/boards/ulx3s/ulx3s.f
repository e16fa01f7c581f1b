hw/boards/ulx3s/cm_ulx3s_pkg.sv
hw/boards/ulx3s/cm_ecp5_pll.sv
-f hw/io/sdram.f
hw/boards/ulx3s/cm_ulx3s_sdram.sv
hw/boards/ulx3s/cm_ulx3s.sv
