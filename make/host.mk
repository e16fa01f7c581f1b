# The engine against other programs, on real clocks. docs/engine.md describes the targets.
.PHONY: match-fairymax compare-speed check-xboard

match-fairymax: tools build
	.tools/bin/python tools/match_fairymax.py --cellmate "$(PROGRAM)" $(FLAGS)

compare-speed: tools build
	.tools/bin/python tools/compare_speed.py --cellmate "$(PROGRAM)" $(FLAGS)

check-xboard: build
	tools/xboard_game.sh "$(PROGRAM)"
