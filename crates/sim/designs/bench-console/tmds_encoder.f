hw/io/cm_tmds_encoder.sv
