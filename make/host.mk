# The engine against other programs, on real clocks. docs/engine.md describes the targets.
.PHONY: match-fairymax compare-speed check-xboard ladder

match-fairymax: tools build
	.tools/bin/python tools/match_fairymax.py --cellmate "$(PROGRAM)" $(FLAGS)

compare-speed: tools build
	.tools/bin/python tools/compare_speed.py --cellmate "$(PROGRAM)" $(FLAGS)

# The levels' ratings, for UCI_Elo, the console's menu and docs/strength.md.
ladder: build
	python3 tools/ladder.py --cellmate "$(PROGRAM)" --write $(FLAGS)
	cargo xtask generate

check-xboard: build
	tools/xboard_game.sh "$(PROGRAM)"
