# The gateware in other tools. docs/integrating.md describes the targets.
XTASK = "$(TARGET_DIR)/debug/xtask"

.PHONY: lint-newest test-verilog

lint-newest: setup-portable test-build
	VERILATOR="$(abspath build/verilator)/bin/verilator" $(XTASK) lint --quick

# The smallest cores, since Icarus is slow.
test-verilog: setup-portable test-build
	$(XTASK) verilog gomoku --check --set TableBits=4
	$(XTASK) verilog core --check --set TableBits=8 --set NetworkWidth=8 --set Searches=1

test-parts: lint-newest
