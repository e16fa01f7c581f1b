# Bitstreams and routing. docs/boards.md describes the variables.
BOARD ?= ulx3s
ROUTE_FLAGS = $(if $(SEED),--seed $(SEED)) $(if $(CORE_MHZ),--set CoreMhz=$(CORE_MHZ))

.PHONY: bitstream flash route-core

bitstream: tools
	cargo xtask route $(BOARD) $(ROUTE_FLAGS)

route-core: tools
	cargo xtask route core $(ROUTE_FLAGS)
