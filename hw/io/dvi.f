hw/io/cm_video_pkg.sv
hw/io/cm_tmds_encoder.sv
hw/io/cm_dvi.sv
