-f hw/io/sensor.f
hw/boards/sensor/cm_sensor_top.sv
--top-module cm_sensor_top
