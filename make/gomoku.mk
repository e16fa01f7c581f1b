# The Gomoku core's figures; docs/gomoku.md has the results.
.PHONY: route-gomoku bench-gomoku

route-gomoku: tools
	cargo xtask route gomoku

bench-gomoku:
	cargo test --release --locked -p cellmate-sim --test gomoku -- --ignored --nocapture cycles_a_node
