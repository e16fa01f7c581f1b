"""Has Stockfish judge the first choice in every position of a grown book.

Its searches are limited by nodes and start from empty tables, so they repeat exactly. A choice that
seems to lose much is searched again, more deeply. The status is 1 if one still does.

Example: .tools/bin/python tools/compare_book.py crates/engine/src/book/built_in.txt
"""

import argparse
import sys
from pathlib import Path

import chess
import chess.engine

MARGIN_CENTIPAWNS = 30
SUSPECT_CENTIPAWNS = 20
MATE_CENTIPAWNS = 10_000


def first_choices(book: Path) -> dict[tuple[str, ...], str]:
    """The heaviest move after each line."""
    rows = [row.split() for row in book.read_text().splitlines() if row[:1].isdigit()]
    rows.sort(key=lambda row: -int(row[0]))
    choices: dict[tuple[str, ...], str] = {}
    for _, *line, move in rows:
        choices.setdefault(tuple(line), move)
    return choices


def loss(
    engine: chess.engine.SimpleEngine, board: chess.Board, move: chess.Move, nodes: int
) -> int:
    def search(only: list[chess.Move] | None) -> tuple[int, chess.Move]:
        found = engine.analyse(
            board, chess.engine.Limit(nodes=nodes), root_moves=only, game=object()
        )
        return found["score"].relative.score(mate_score=MATE_CENTIPAWNS), found["pv"][0]

    score, best = search(None)
    return 0 if best == move else max(0, score - search([move])[0])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--screening-nodes", type=int, default=100_000)
    parser.add_argument("--deep-nodes", type=int, default=1_500_000)
    arguments = parser.parse_args()
    losses = []
    with chess.engine.SimpleEngine.popen_uci(arguments.stockfish) as engine:
        for line, choice in first_choices(arguments.book).items():
            board = chess.Board()
            for played in line:
                board.push_uci(played)
            move = board.parse_uci(choice)
            lost = loss(engine, board, move, arguments.screening_nodes)
            if lost > SUSPECT_CENTIPAWNS:
                lost = loss(engine, board, move, arguments.deep_nodes)
            if lost > MARGIN_CENTIPAWNS:
                moves = chess.Board().variation_san([*board.move_stack, move])
                print(f"{moves} loses {lost}", flush=True)
            losses.append(lost)
    print(f"{len(losses)} first choices; the worst loses {max(losses)} centipawns")
    return int(max(losses) > MARGIN_CENTIPAWNS)


if __name__ == "__main__":
    sys.exit(main())
