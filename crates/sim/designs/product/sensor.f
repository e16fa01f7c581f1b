// The clock is a sixth of the board's and every time is the same, so that it simulates faster.
-f hw/io/sensor.f
--top-module cm_sensor_reader
-GClockKhz=2000
