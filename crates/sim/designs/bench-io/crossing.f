hw/io/cm_synchronizer.sv
hw/io/cm_crossing.sv
--top-module cm_crossing
-GWidth=32
