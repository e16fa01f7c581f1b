# The web page. docs/web.md describes the targets.
WEB := build/web
WEB_PORT ?= 8000
WEB_TARGET := wasm32-unknown-unknown
WEB_CARGO_DIR := $(abspath build/web-cargo)
# Emscripten, Node.js, Python, and a Rust that has the target.
WITH_WEB_TOOLS := PATH="$(abspath build/web-tools)/bin:$$PATH"
NPM := $(WITH_WEB_TOOLS) npm --prefix web
NATIVE_REPLIES = NATIVE_REPLIES="$(TARGET_DIR)/debug/examples/native_replies"

.PHONY: web serve lint-web test-web bench-web web-pictures

# The link is unoptimised, as the tools' Binaryen is too old for more. The objects are not.
web: setup-web
	$(WITH_WEB_TOOLS) RUSTFLAGS="--remap-path-prefix=$$HOME=~" cargo rustc --locked --package cellmate-web --lib \
		--crate-type staticlib --profile web --target $(WEB_TARGET) --target-dir "$(WEB_CARGO_DIR)"
	rm -rf $(WEB)
	mkdir -p $(WEB)
	$(WITH_WEB_TOOLS) em++ -O0 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB \
		-sEXPORTED_FUNCTIONS=_cellmate_message,_cellmate_call,_cellmate_picture -Wl,--strip-all,--compress-relocations \
		"$(WEB_CARGO_DIR)/$(WEB_TARGET)/web/libcellmate_web.a" -o $(WEB)/cellmate.wasm
	$(NPM) run --silent build
	cp web/static/* $(WEB)/
	cp LICENSES/GPL-3.0-or-later.txt $(WEB)/licence.txt
	@echo "Wrote $(WEB)/"

serve: web
	$(if $(HAS_DISPLAY),(sleep 1; $(WITH_WEB_TOOLS) python3 -m webbrowser http://127.0.0.1:$(WEB_PORT)/) &)
	$(WITH_WEB_TOOLS) python3 -m http.server --bind 127.0.0.1 --directory $(WEB) $(WEB_PORT)

lint-web: setup-web
	$(NPM) run --silent lint

test-web: lint-web web setup-browser test-build
	$(NATIVE_REPLIES) $(NPM) run --silent test -- --project tests

# Frames a second while a core thinks, and the download's size.
bench-web: web setup-browser
	$(NPM) run --silent test -- --project benchmark

web-pictures: web setup-browser
	$(NPM) run --silent test -- --project pictures

test-parts: test-web
