# Pins and settings of the DE10-Lite.
# Without ERAM, the configuration does not load the contents of block RAM.
set_global_assignment -name INTERNAL_FLASH_UPDATE_MODE "SINGLE IMAGE WITH ERAM"
set_global_assignment -name ENABLE_CONFIGURATION_PINS OFF
set_global_assignment -name ENABLE_BOOT_SEL_PIN OFF
set_global_assignment -name GENERATE_SVF_FILE ON
foreach ports {clk_50mhz_i uart_* ps2_* keyboard_* lcd_* led_o* vga_* sdram_*} {
  set_instance_assignment -name IO_STANDARD "3.3-V LVTTL" -to $ports
}
set_instance_assignment -name IO_STANDARD "3.3 V SCHMITT TRIGGER" -to reset_ni
foreach port {uart_rx_i ps2_clk_io ps2_data_io keyboard_clk_i keyboard_data_i} {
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

# Header JP1: GPIO 0 to 7, and 24 to 27.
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
set_location_assignment PIN_AA7 -to {keyboard_clk_i}
set_location_assignment PIN_Y6 -to {keyboard_data_i}

# The SDRAM. The command is WE#, CAS# and RAS#, from bit 0.
foreach ports {sdram_command_o* sdram_bank_o* sdram_address_o* sdram_mask_o* sdram_data_io*} {
  set_instance_assignment -name FAST_OUTPUT_REGISTER ON -to $ports
}
set_instance_assignment -name FAST_OUTPUT_ENABLE_REGISTER ON -to sdram_data_io*
set_location_assignment PIN_L14 -to {sdram_clk_o}
set_location_assignment PIN_N22 -to {sdram_cke_o}
set_location_assignment PIN_U20 -to {sdram_cs_no}
set_location_assignment PIN_V20 -to {sdram_command_o[0]}
set_location_assignment PIN_U21 -to {sdram_command_o[1]}
set_location_assignment PIN_U22 -to {sdram_command_o[2]}
set_location_assignment PIN_T21 -to {sdram_bank_o[0]}
set_location_assignment PIN_T22 -to {sdram_bank_o[1]}
set_location_assignment PIN_U17 -to {sdram_address_o[0]}
set_location_assignment PIN_W19 -to {sdram_address_o[1]}
set_location_assignment PIN_V18 -to {sdram_address_o[2]}
set_location_assignment PIN_U18 -to {sdram_address_o[3]}
set_location_assignment PIN_U19 -to {sdram_address_o[4]}
set_location_assignment PIN_T18 -to {sdram_address_o[5]}
set_location_assignment PIN_T19 -to {sdram_address_o[6]}
set_location_assignment PIN_R18 -to {sdram_address_o[7]}
set_location_assignment PIN_P18 -to {sdram_address_o[8]}
set_location_assignment PIN_P19 -to {sdram_address_o[9]}
set_location_assignment PIN_T20 -to {sdram_address_o[10]}
set_location_assignment PIN_P20 -to {sdram_address_o[11]}
set_location_assignment PIN_R20 -to {sdram_address_o[12]}
set_location_assignment PIN_V22 -to {sdram_mask_o[0]}
set_location_assignment PIN_J21 -to {sdram_mask_o[1]}
set_location_assignment PIN_Y21 -to {sdram_data_io[0]}
set_location_assignment PIN_Y20 -to {sdram_data_io[1]}
set_location_assignment PIN_AA22 -to {sdram_data_io[2]}
set_location_assignment PIN_AA21 -to {sdram_data_io[3]}
set_location_assignment PIN_Y22 -to {sdram_data_io[4]}
set_location_assignment PIN_W22 -to {sdram_data_io[5]}
set_location_assignment PIN_W20 -to {sdram_data_io[6]}
set_location_assignment PIN_V21 -to {sdram_data_io[7]}
set_location_assignment PIN_P21 -to {sdram_data_io[8]}
set_location_assignment PIN_J22 -to {sdram_data_io[9]}
set_location_assignment PIN_H21 -to {sdram_data_io[10]}
set_location_assignment PIN_H22 -to {sdram_data_io[11]}
set_location_assignment PIN_G22 -to {sdram_data_io[12]}
set_location_assignment PIN_G20 -to {sdram_data_io[13]}
set_location_assignment PIN_G19 -to {sdram_data_io[14]}
set_location_assignment PIN_F22 -to {sdram_data_io[15]}
