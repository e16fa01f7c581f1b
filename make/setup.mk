# Installing what is missing. Debian keeps chess engines off the usual path.
export PATH := $(PATH):/usr/games

.PHONY: tools setup-build setup-test setup-fuzz setup-compat setup-web setup-browser setup-portable

# The Python environment .tools, with Yosys and nextpnr.
tools:
	@scripts/setup.sh tools

setup-build setup-test setup-fuzz setup-compat setup-web setup-browser setup-portable: setup-%:
	@scripts/setup.sh $*
