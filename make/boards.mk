# Bitstreams and routing. docs/boards.md describes the targets and their variables.
BOARD ?= ulx3s
BOARD_SETTINGS = $(if $(CORE_MHZ),--set CoreMhz=$(CORE_MHZ))
ROUTE_SEED = $(if $(SEED),--seed $(SEED))
FUSESOC = .tools/bin/fusesoc --cores-root . run

# openFPGALoader's names for the boards that are no ULX3S.
LOADER_BOARD_ecpix5 = ecpix5
LOADER_BOARD_colorlight-i9 = colorlight-i9
LOADER_BOARD_sensor = ice40_generic

# Vivado and Quartus write a bitstream, and succeed, when timing fails.
FAIL_TIMING = { rm -f $(BITSTREAM); echo "$(TIMING) does not show that timing is met: try a lower CORE_MHZ." >&2; exit 1; }

.PHONY: bitstream flash route-core test-netlist test-flow test-fusesoc

ifeq ($(BOARD),nexys)
BITSTREAM = build/nexys/vivado/cellmate.bit
TIMING = build/nexys/vivado/cellmate.runs/impl_1/cm_nexys_timing_summary_routed.rpt
LOADER_FLAGS = --board nexys_a7_100
bitstream: tools
	$(FUSESOC) --build --target nexys --work-root build/nexys/vivado --system-name cellmate \
		cellmate $(if $(CORE_MHZ),--CoreMhz=$(CORE_MHZ))
	@grep -q 'All user specified timing constraints are met' $(TIMING) || $(FAIL_TIMING)
else ifeq ($(BOARD),de10lite)
BITSTREAM = build/de10lite/quartus/cellmate.svf
TIMING = build/de10lite/quartus/cellmate.sta.summary
LOADER_FLAGS = --cable usb-blaster
bitstream: tools
	cargo xtask verilog de10lite $(BOARD_SETTINGS)
	$(FUSESOC) --build --target de10lite_flat --work-root build/de10lite/quartus --system-name cellmate cellmate
	@grep -q '^Slack' $(TIMING) && ! grep -q '^Slack *: *-' $(TIMING) || $(FAIL_TIMING)
else
BITSTREAM = build/$(BOARD)/$(BOARD).$(if $(filter sensor,$(BOARD)),bin,bit)
LOADER_FLAGS = --board $(or $(LOADER_BOARD),$(LOADER_BOARD_$(BOARD)),ulx3s)
bitstream: tools
	cargo xtask route $(BOARD) $(ROUTE_SEED) $(BOARD_SETTINGS)
endif

flash:
	@test -f $(BITSTREAM) || { echo "There is no $(BITSTREAM): run 'make bitstream BOARD=$(BOARD)'." >&2; exit 1; }
	@command -v openFPGALoader >/dev/null || { echo "Install openFPGALoader (Debian's package is openfpgaloader)." >&2; exit 1; }
	openFPGALoader $(LOADER_FLAGS) $(if $(PERMANENT),--write-flash) $(BITSTREAM)

route-core: tools
	cargo xtask route core $(ROUTE_SEED)

test-netlist: tools
	cargo xtask netlist core

test-parts: test-flow test-fusesoc

test-flow: tools
	cargo test $(EVERYTHING) --bin xtask --test program -- --ignored our_placer

test-fusesoc: tools test-build
	$(FUSESOC) --setup --target nexys --work-root build/fusesoc/nexys cellmate
	$(FUSESOC) --setup --target de10lite --work-root build/fusesoc/de10lite cellmate
	"$(TARGET_DIR)/debug/xtask" verilog de10lite
	$(FUSESOC) --setup --target de10lite_flat --work-root build/fusesoc/de10lite_flat cellmate
