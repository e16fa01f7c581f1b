hw/io/cm_synchronizer.sv
hw/io/cm_matrix_scanner.sv
hw/io/cm_spi_sender.sv
hw/io/cm_sensor_reader.sv
