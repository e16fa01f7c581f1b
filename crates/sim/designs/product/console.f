-f hw/console/console.f
crates/sim/designs/product/cm_console_stepped.sv
--top-module cm_console_stepped
