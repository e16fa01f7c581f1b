// The serial link at five cycles a bit, with two cores, and a fifth of a second of patience.
hw/io/cm_link_pkg.sv
hw/io/cm_synchronizer.sv
-f hw/io/serial.f
--top-module cm_serial_link
-GClockHz=5000000 -GGames=8\'d3 -GSilenceCycles=1000000
