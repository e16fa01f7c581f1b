#!/bin/sh
# Plays one game against Fairy-Max under the real xboard, on a virtual screen, and prints it.
# Fails unless the game ends on the board: no flag, forfeit or crash.
# Usage: tools/xboard_game.sh [CELLMATE [MINUTES:SECONDS]]
set -eu

cellmate=$(realpath "${1:-target/release/cellmate}")
PATH=$PATH:/usr/games
for program in xboard fairymax xvfb-run; do
    command -v "$program" >/dev/null || {
        echo "$program is missing: install the packages xboard, fairymax, xvfb and xauth." >&2
        exit 2
    }
done

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
# With a home of its own, xboard neither reads nor rewrites the user's settings.
HOME=$folder timeout 900 xvfb-run --auto-servernum xboard \
    -fcp "\"$cellmate\"" -scp fairymax -matchGames 1 -tc "${2:-0:20}" -inc 1 -autoflag \
    -xponder -xanimate -xexit -soundProgram '' -saveGameFile game.pgn
cat game.pgn
tr '\n' ' ' <game.pgn | grep -Eiq '\{[^}]*(mate|repetition|move rule|material)[^}]*\} +(1-0|0-1|1/2-1/2)'
