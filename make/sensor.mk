# The sensor board's firmware. docs/sensor-board.md says how to put it on a board.
FIRMWARE = build/firmware/cellmate-sensor
PACK = --locked --manifest-path firmware/Cargo.toml --package cellmate-pack

.PHONY: firmware test-firmware

firmware:
	firmware/cross.sh build
	mkdir -p build/firmware
	cp firmware/target/thumbv6m-none-eabi/release/cellmate-firmware $(FIRMWARE).elf
	cargo run --quiet $(PACK) -- firmware/settings.txt $(FIRMWARE).elf $(FIRMWARE).uf2

test-firmware: firmware
	cargo fmt --check --manifest-path firmware/Cargo.toml --package cellmate-firmware --package cellmate-pack
	firmware/cross.sh clippy -- -D warnings
	cargo clippy --all-targets $(PACK) -- -D warnings
	cargo test --quiet $(PACK)

test-parts: test-firmware
