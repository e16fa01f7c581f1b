hw/io/cm_hd44780.sv
hw/machine/cm_lcd_pkg.sv
hw/machine/cm_line_reader.sv
hw/machine/cm_line_text.sv
hw/machine/cm_lcd.sv
