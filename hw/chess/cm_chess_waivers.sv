// The core's modules and functions take whole structs and read the fields that concern them. A signal
// that is not used at all is still reported.
`ifdef VERILATOR
`verilator_config
lint_off -rule UNUSEDSIGNAL -file "*hw/chess/*cm_*.sv" -match "Bits of signal are not used*"
lint_off -rule UNUSEDSIGNAL -file "*hw/chess/*cm_*.sv" -match "Bits of function variable are not used*"
`verilog
`endif
