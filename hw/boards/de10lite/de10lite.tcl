# Pins and settings of the DE10-Lite.
# Without ERAM, the configuration does not load the contents of block RAM.
set_global_assignment -name INTERNAL_FLASH_UPDATE_MODE "SINGLE IMAGE WITH ERAM"
set_global_assignment -name ENABLE_CONFIGURATION_PINS OFF
set_global_assignment -name ENABLE_BOOT_SEL_PIN OFF
set_global_assignment -name GENERATE_SVF_FILE ON
foreach ports {clk_50mhz_i uart_* ps2_* lcd_* led_o* vga_*} {
  set_instance_assignment -name IO_STANDARD "3.3-V LVTTL" -to $ports
}
set_instance_assignment -name IO_STANDARD "3.3 V SCHMITT TRIGGER" -to reset_ni
foreach port {uart_rx_i ps2_clk_io ps2_data_io} {
  set_instance_assignment -name WEAK_PULL_UP_RESISTOR ON -to $port
}

set_location_assignment PIN_P11 -to {clk_50mhz_i}
set_location_assignment PIN_B8 -to {reset_ni}
set_location_assignment PIN_A8 -to {led_o[0]}
set_location_assignment PIN_A9 -to {led_o[1]}
set_location_assignment PIN_A10 -to {led_o[2]}
set_location_assignment PIN_B10 -to {led_o[3]}
set_location_assignment PIN_AA1 -to {vga_red_o[0]}
set_location_assignment PIN_V1 -to {vga_red_o[1]}
set_location_assignment PIN_Y2 -to {vga_red_o[2]}
set_location_assignment PIN_Y1 -to {vga_red_o[3]}
set_location_assignment PIN_W1 -to {vga_green_o[0]}
set_location_assignment PIN_T2 -to {vga_green_o[1]}
set_location_assignment PIN_R2 -to {vga_green_o[2]}
set_location_assignment PIN_R1 -to {vga_green_o[3]}
set_location_assignment PIN_P1 -to {vga_blue_o[0]}
set_location_assignment PIN_T1 -to {vga_blue_o[1]}
set_location_assignment PIN_P4 -to {vga_blue_o[2]}
set_location_assignment PIN_N2 -to {vga_blue_o[3]}
set_location_assignment PIN_N3 -to {vga_hsync_o}
set_location_assignment PIN_N1 -to {vga_vsync_o}

# Header JP1: GPIO 0 to 7, 24 and 25.
set_location_assignment PIN_V10 -to {uart_rx_i}
set_location_assignment PIN_W10 -to {uart_tx_o}
set_location_assignment PIN_V9 -to {lcd_rs_o}
set_location_assignment PIN_W9 -to {lcd_e_o}
set_location_assignment PIN_V8 -to {lcd_data_o[0]}
set_location_assignment PIN_W8 -to {lcd_data_o[1]}
set_location_assignment PIN_V7 -to {lcd_data_o[2]}
set_location_assignment PIN_W7 -to {lcd_data_o[3]}
set_location_assignment PIN_AA8 -to {ps2_clk_io}
set_location_assignment PIN_Y7 -to {ps2_data_io}
