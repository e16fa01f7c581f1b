// All of cm_engine but the chess core and the packages of its ports, which come first.
-f hw/io/port.f
-f hw/io/serial.f
-f hw/machine/lcd.f
hw/machine/cm_chess_unit.sv
hw/machine/cm_engine_full.sv
hw/machine/cm_engine.sv
