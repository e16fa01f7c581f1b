# Timing of the DE10-Lite.
create_clock -name oscillator -period 20.000 [get_ports {clk_50mhz_i}]
derive_pll_clocks
derive_clock_uncertainty

# A word that crosses between the clocks stands still for two cycles before it is read.
set pixel [get_clocks {*u_pll*clk[0]}]
set core [get_clocks {*u_pll*clk[1]}]
set_max_delay -from $pixel -to $core 20.000
set_max_delay -from $core -to $pixel 20.000
set_false_path -hold -from $pixel -to $core
set_false_path -hold -from $core -to $pixel

# Inputs pass a synchronizer, and nothing outside samples an output with these clocks.
set_false_path -from [get_ports {reset_ni uart_rx_i ps2_* keyboard_*}]
set_false_path -to [get_ports {uart_tx_o ps2_* lcd_* led_o* vga_*}]

# The SDRAM, with a nanosecond for the board. Its data are taken a whole period after it launches them,
# on the core's falling edge; the rising edge's sample is a spare, which the start-up test judges.
create_generated_clock -name sdram -invert -source [get_pins {*u_pll*clk[1]}] [get_ports {sdram_clk_o}]
set outputs [get_ports {sdram_command_o* sdram_bank_o* sdram_address_o* sdram_mask_o* sdram_data_io*}]
set_output_delay -clock sdram -max 2.5 $outputs
set_output_delay -clock sdram -min -1.8 $outputs
set_input_delay -clock sdram -max 7.5 [get_ports {sdram_data_io*}]
set_input_delay -clock sdram -min 2.5 [get_ports {sdram_data_io*}]
set_false_path -rise_to $core -from [get_ports {sdram_data_io*}]
