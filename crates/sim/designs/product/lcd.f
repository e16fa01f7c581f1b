// The LCD's gateware on a slow clock, for a panel beside a core that runs elsewhere.
hw/io/cm_link_pkg.sv
hw/chess/generated/cm_chess_link_pkg.sv
hw/io/cm_synchronizer.sv
hw/io/cm_crossing.sv
-f hw/machine/lcd.f
--top-module cm_lcd
-GClockHz=1000000
