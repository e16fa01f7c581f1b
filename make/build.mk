# Building, running and testing. docs/install.md describes the targets.
TARGET_DIR := $(abspath $(or $(CARGO_TARGET_DIR),target))
PROGRAM := $(TARGET_DIR)/release/cellmate
HAS_DISPLAY := $(or $(DISPLAY),$(filter Darwin,$(shell uname)))

# Every step of the tests names the same packages and features, so that they share one build.
EVERYTHING := --locked --workspace --features cellmate-sim/benches
PYTHON_SOURCES = $(shell find . \( -name '.?*' -o -name target -o -name build -o -name tests -o -name node_modules \) \
	-prune -o -name '*.py' -print)

.PHONY: build run test test-build test-rust test-python test-parts test-data lint soak
.NOTPARALLEL:

# OpenBench runs `make EXE=path EVALFILE=network`. Its workers have no Verilator, and the
# simulator's network is part of the gateware, so such a build plays on the model.
BUILD_FLAGS = $(if $(EXE)$(EVALFILE),$(filter-out $(CARGO_FLAGS),--no-default-features)) $(CARGO_FLAGS)
CHECK_NETWORK = "$(PROGRAM)" bench --backend model --depth 1 --network "$(EVALFILE)" > /dev/null

build:
	@CELLMATE_BUILT_IN_NETWORK="$(EVALFILE)" cargo build --release --locked $(BUILD_FLAGS)
	@$(if $(EVALFILE),$(CHECK_NETWORK) || { rm "$(PROGRAM)"; exit 1; })
	$(if $(EXE),cp "$(PROGRAM)" "$(EXE)")

run: setup-build build
ifeq ($(HAS_DISPLAY),)
	@echo "There is no display, so the engine starts instead. Type 'uci', 'go' or 'quit'." >&2
	@"$(PROGRAM)"
else
	@scripts/setup.sh window
	@"$(PROGRAM)" play
endif

test: lint test-rust test-python test-parts

test-build: setup-test
	cargo build $(EVERYTHING) --all-targets

lint: test-build
	cargo fmt --all --check
	cargo clippy $(EVERYTHING) --all-targets -- -D warnings
	cargo clippy --locked --no-default-features -- -D warnings
	"$(TARGET_DIR)/debug/xtask" lint
	.tools/bin/ruff check .
	.tools/bin/ruff format --check .
	$(if $(PYTHON_SOURCES),.tools/bin/mypy --strict --cache-dir build/mypy $(PYTHON_SOURCES))

test-rust: test-build
	cargo test $(EVERYTHING)

test-python: test-build
	CELLMATE="$(TARGET_DIR)/debug/cellmate" .tools/bin/python -m unittest discover --start-directory tests

# The other files in this folder add their own checks to this target.
test-parts:

test-data: setup-test
	@test -d "$(CELLMATE_DATA)" || { echo "Set CELLMATE_DATA to the folder of the public test data." >&2; exit 1; }
	CELLMATE_DATA="$(abspath $(CELLMATE_DATA))" cargo test $(EVERYTHING) --tests -- --ignored shared_data

# The chess core against its model. A run that was stopped goes on from the next SOAK_SEED.
soak: setup-test
	SOAK_NODES=$(or $(SOAK_NODES),300000000) cargo test $(EVERYTHING) --test chess_core -- --ignored --nocapture soak
