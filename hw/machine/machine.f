// All of cm_machine but the cores and the console, which come first.
-f hw/machine/engine.f
hw/machine/cm_gomoku_unit.sv
hw/machine/cm_machine_full.sv
hw/machine/cm_machine.sv
hw/machine/cm_vga_machine_full.sv
hw/machine/cm_vga_machine.sv
