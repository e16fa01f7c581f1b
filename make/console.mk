# The console. docs/console.md describes the targets.
.PHONY: bench-console console-pictures

# Frames a second and memory in the real window, on a display of its own where there is none.
bench-console: build
	$(if $(HAS_DISPLAY),,xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24") "$(PROGRAM)" play --benchmark

# The frames in docs/images, drawn by the gateware from the scripts in art/shots.
console-pictures: build
	"$(PROGRAM)" play --backend model --game chess --mode white --level 8 --clock 600+5 --pgn /dev/null --script art/shots/chess.txt
	"$(PROGRAM)" play --backend model --game gomoku --mode black --level 2 --pgn /dev/null --script art/shots/gomoku.txt
