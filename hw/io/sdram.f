// It needs hw/io/cm_memory_pkg.sv and hw/io/cm_synchronizer.sv, which come first.
hw/io/cm_sdram_pkg.sv
hw/io/cm_sdram_controller.sv
hw/io/cm_sdram_check.sv
hw/io/cm_sdram.sv
