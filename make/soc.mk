# A RISC-V SoC with the chess core, in simulation. docs/soc.md describes the targets.
BUS ?= wishbone
RISCV_PREFIX ?= riscv64-unknown-elf-
SOC_BUSES := wishbone axi-lite
SOC_PYTHON := PYTHONPATH=soc build/soc-tools/bin/python
SOC_DEPTH = $(or $(DEPTH),$(if $(NODES),,6))
SOC_GATEWARE := $(shell find hw -name '*.sv' -o -name '*.f')
SOC_RUNTIME := soc/example/start.S soc/example/console.c $(wildcard soc/driver/*.c)
SOC_PROGRAM_INPUTS := $(SOC_RUNTIME) $(wildcard soc/*/*.h) soc/example/program.ld

.PHONY: soc setup-soc test-soc
.PRECIOUS: build/soc/%/sources.f

soc: build/soc/$(BUS)/simulator build/soc/$(BUS)/play/soc_rom.init
	@cd build/soc/$(BUS)/play && ../simulator "$(FEN)" "$(MOVES)" "$(SOC_DEPTH)" "$(NODES)"

setup-soc:
	@scripts/setup.sh soc

build/soc/%/sources.f: soc/example/example_soc.py soc/cellmate_litex.py soc/requirements.txt \
		$(SOC_GATEWARE) make/soc.mk | setup-soc
	@$(SOC_PYTHON) $< $* $(@D)

# LiteX's and VexRiscv's Verilog is not clean under Verilator's lint. `make lint` checks ours.
build/soc/%/simulator: build/soc/%/sources.f soc/example/harness.cpp
	@echo "Compiling the simulation of the SoC with $*."
	@MAKEFLAGS= $(or $(VERILATOR),verilator) --cc --exe --build -j 0 --top-module soc -f $< --timescale 1ns/1ps \
		--x-assign fast --x-initial fast -Wno-fatal -Wno-lint -Wno-INITIALDLY -Wno-COMBDLY -Wno-UNOPTFLAT \
		-MAKEFLAGS "OPT_FAST=-O1 OPT_GLOBAL=-O0" --Mdir $(@D)/objects -o ../simulator \
		"$(abspath soc/example/harness.cpp)" > $(@D)/verilator.log
	@touch $@

define SOC_COMPILE
@mkdir -p $(@D)
@$(RISCV_PREFIX)gcc -march=rv32im -misa-spec=2.2 -mabi=ilp32 -O2 -Wall -Wextra -Werror -ffreestanding -nostdlib \
	-Isoc/driver -Isoc/generated -Isoc/example -isystem build/soc/$* @build/soc/$*/generated/includes.txt \
	-Lbuild/soc/$* -Tsoc/example/program.ld $< $(SOC_RUNTIME) -lgcc -o $(@D)/program.elf
@$(RISCV_PREFIX)objcopy -O binary $(@D)/program.elf $(@D)/program.bin
@od -An -v -tx4 $(@D)/program.bin > $@
endef

build/soc/%/play/soc_rom.init: soc/example/play.c $(SOC_PROGRAM_INPUTS) build/soc/%/sources.f
	$(SOC_COMPILE)

build/soc/%/checks/soc_rom.init: soc/tests/checks.c $(SOC_PROGRAM_INPUTS) build/soc/%/sources.f
	$(SOC_COMPILE)

test-parts: test-soc

test-soc: test-build $(foreach part,simulator play/soc_rom.init checks/soc_rom.init,$(SOC_BUSES:%=build/soc/%/$(part)))
	CELLMATE="$(TARGET_DIR)/debug/cellmate" $(SOC_PYTHON) -m unittest discover --start-directory soc/tests
