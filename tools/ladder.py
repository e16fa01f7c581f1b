"""Rates the chess levels by a ladder of matches, anchored on Stockfish's UCI_Elo.

Each level plays the one below it, with the nodes that `cellmate play` gives it, and some play
Stockfish. One maximum-likelihood fit to all the games gives the ratings.

Example: python3 tools/ladder.py --games 60 --write
"""

import argparse
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOP_LEVEL = 8
TOP_NODES = 400_000
# The games of these levels take the most time, so they are fewer and are adjudicated.
SLOW_LEVELS = {7: 2, 8: 3}
# A limited Stockfish 15.1 chooses its move at a depth that UCI_Elo sets. More changes nothing.
STOCKFISH_DEPTHS = {1350: 2, 1700: 5, 2100: 9}
ANCHORS = [(2, 1350), (3, 1350), (4, 1700), (5, 1700), (6, 2100)]


@dataclass
class Match:
    level: int
    # A level, or Stockfish's UCI_Elo.
    opponent: int
    games: int
    points: float


def limits(level: int, prefix: str) -> list[str]:
    return [f"--{prefix}skill={level}", f"--{prefix}nodes={TOP_NODES >> (TOP_LEVEL - level)}"]


def play(arguments: argparse.Namespace, level: int, opponent: int) -> Match:
    pairs = max(1, arguments.games // 2 // SLOW_LEVELS.get(level, 1))
    command = [arguments.cellmate, "lab", "match", "--json", "--backend=model"]
    command += [f"--games={2 * pairs}", f"--threads={arguments.threads}", *limits(level, "")]
    if opponent in STOCKFISH_DEPTHS:
        command += [f"--opponent={arguments.stockfish}", "--option=UCI_LimitStrength=true"]
        command += [f"--option=UCI_Elo={opponent}"]
        command += [f"--opponent-depth={STOCKFISH_DEPTHS[opponent]}"]
    else:
        command += limits(opponent, "opponent-")
    if level in SLOW_LEVELS:
        command.append("--adjudicate")
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    if result["forfeits"]:
        sys.exit(f"level {level} against {opponent}: forfeits: {result['forfeits']}")
    match = Match(level, opponent, result["games"], result["wins"] + result["draws"] / 2)
    print(f"level {level} against {opponent}: {match.points} of {match.games}", file=sys.stderr)
    return match


def fit(matches: list[Match]) -> list[int]:
    """Levels 1 and up, to the nearest 50. One more draw a match keeps a clean sweep finite."""
    levels = range(1, TOP_LEVEL + 1)
    rating = {elo: float(elo) for elo in STOCKFISH_DEPTHS} | dict.fromkeys(levels, 1500.0)
    for _ in range(5000):
        for match in (match for match in matches if match.opponent != 0):
            expected = 1 / (1 + 10 ** ((rating[match.opponent] - rating[match.level]) / 400))
            step = 100 * (match.points + 0.5 - expected * (match.games + 1)) / matches[0].games
            rating[match.level] += step / 10
            if match.opponent in levels:
                rating[match.opponent] -= step / 10
    return [50 * round(rating[level] / 50) for level in levels]


def table(matches: list[Match], ratings: list[int]) -> str:
    def row(name: str, cells: list[str]) -> str:
        return f"| {name} | {' | '.join(cells)} |\n"

    def score(match: Match | None) -> str:
        return f"{match.points:g}/{match.games}" if match else ""

    levels = range(1, TOP_LEVEL + 1)
    played = {(match.level, match.opponent): match for match in matches}
    text = row("Level", [str(level) for level in levels]) + "|---" * (TOP_LEVEL + 1) + "|\n"
    text += row("Rating", [f"**{rating}**" for rating in ratings])
    text += row("Against the level below", [score(played[n, n - 1]) for n in levels])
    for elo in STOCKFISH_DEPTHS:
        text += row(f"Against `UCI_Elo` {elo}", [score(played.get((n, elo))) for n in levels])
    return text


def rewrite(name: str, pattern: str, text: str) -> None:
    path = ROOT / name
    new, count = re.subn(pattern, text, path.read_text(encoding="utf-8"))
    if count != 1:
        sys.exit(f"{name}: there is not one place for the ratings")
    path.write_text(new, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cellmate", default=str(ROOT / "target/release/cellmate"))
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--games", type=int, default=60, help="a match; fewer at the top levels")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--write", action="store_true", help="into the sources and the docs")
    arguments = parser.parse_args()

    rungs = [(level, level - 1) for level in range(1, TOP_LEVEL + 1)]
    try:
        matches = [play(arguments, *sides) for sides in sorted(rungs + ANCHORS)]
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"a match failed: {error}")
    ratings = fit(matches)
    print(table(matches, ratings), end="")
    if ratings != sorted(set(ratings)):
        sys.exit("the levels are not in order: play more games")
    if arguments.write:
        rewrite("crates/engine/src/chess/rating.rs", r"(?<== )\[[\d, ]+\]", str(ratings))
        rewrite("docs/strength.md", r"\| Level \| 1 \|.*\n(\|.*\n)+", table(matches, ratings))


if __name__ == "__main__":
    main()
