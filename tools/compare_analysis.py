"""Judges the blunder marks of `cellmate analyse` by a deeper search with Stockfish.

Stockfish screens every position. Each move that seems to lose much, or that Cellmate calls a
blunder, is then searched deeply beside the best move. Its searches are limited by nodes and start
from empty tables, so they repeat exactly, and are cached.

Example: .tools/bin/python tools/compare_analysis.py games.pgn
"""

import argparse
import dbm.dumb
import io
import math
import subprocess
import sys
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn

# As in docs/analysis.md.
ODDS_SCALE = 270
BLUNDER_LOSS = 0.15
MARKS = ("Blunder.", "Mistake.", "Inaccuracy.")

SUSPECT_LOSS = 0.10
NEAR_BEST_CENTIPAWNS = 50
MATE_CENTIPAWNS = 10_000


def loss(best: int, played: int) -> float:
    """The share of the point between two scores."""
    return 1 / (1 + math.exp(-best / ODDS_SCALE)) - 1 / (1 + math.exp(-played / ODDS_SCALE))


@dataclass
class Judge:
    engine: chess.engine.SimpleEngine
    cache: MutableMapping[Any, bytes]
    screening_nodes: int
    deep_nodes: int

    def search(
        self, board: chess.Board, nodes: int, only: chess.Move | None = None
    ) -> tuple[int, str]:
        """The score for the side to move, and the best move."""
        if not any(board.legal_moves):
            return (-MATE_CENTIPAWNS if board.is_check() else 0), ""
        board = board.copy(stack=board.halfmove_clock)
        history = " ".join(move.uci() for move in board.move_stack)
        key = f"{self.engine.id['name']} {nodes} {only} {board.root().fen()} {history}"
        if key not in self.cache:
            limit, roots = chess.engine.Limit(nodes=nodes), [only] if only else None
            info = self.engine.analyse(board, limit, root_moves=roots, game=object())
            score = info["score"].relative.score(mate_score=MATE_CENTIPAWNS)
            self.cache[key] = f"{score} {info['pv'][0]}".encode()
        found, best = self.cache[key].decode().split()
        return int(found), best

    def suspects(self, before: chess.Board, move: chess.Move) -> bool:
        after = before.copy()
        after.push(move)
        best, reply = (self.search(board, self.screening_nodes)[0] for board in (before, after))
        return loss(best, -reply) >= SUSPECT_LOSS

    def compare(self, before: chess.Board, move: chess.Move) -> tuple[int, int]:
        """The deep scores of the best move and of this one."""
        score, best = self.search(before, self.deep_nodes)
        return score, score if best == move.uci() else self.search(before, self.deep_nodes, move)[0]


def marked_moves(text: str) -> Iterator[tuple[chess.Board, chess.Move, str]]:
    """Each main line up to any null move, with the mark that its comments name."""
    games = io.StringIO(text)
    while game := chess.pgn.read_game(games):
        board = game.board()
        for node in game.mainline():
            if not node.move:
                break
            yield board.copy(), node.move, next((m for m in MARKS if m in node.comment), "")
            board.push(node.move)


def report(judge: Judge, annotated: str) -> None:
    moves = ours = unjust = theirs = marked = called_blunders = 0
    for board, move, mark in marked_moves(annotated):
        moves += 1
        is_ours = mark == MARKS[0]
        if not (is_ours or judge.suspects(board, move)):
            continue
        best, played = judge.compare(board, move)
        is_unjust = is_ours and best - played <= NEAR_BEST_CENTIPAWNS
        is_theirs = loss(best, played) >= BLUNDER_LOSS
        ours += is_ours
        unjust += is_unjust
        theirs += is_theirs
        marked += is_theirs and bool(mark)
        called_blunders += is_theirs and is_ours
        if is_unjust or (is_theirs and not mark):
            fault = "unjust" if is_unjust else "missed"
            print(f"{fault}: {board.san(move)} ({played} against {best}) in {board.fen()}")
    print(f"{moves} moves")
    print(f"Our blunder marks: {ours}; within {NEAR_BEST_CENTIPAWNS} of the best: {unjust}")
    print(f"Stockfish's blunders: {theirs}; marked: {marked}; as blunders: {called_blunders}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="+", help="PGN files")
    parser.add_argument("--cellmate", default="target/release/cellmate")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--nodes", default="50000", help="Cellmate's limit")
    parser.add_argument("--screening-nodes", type=int, default=30_000)
    parser.add_argument("--deep-nodes", type=int, default=300_000)
    parser.add_argument("--cache", type=Path, default=Path("build/stockfish-scores"))
    args = parser.parse_args()

    command = [args.cellmate, "analyse", "--backend", "model", "--nodes", args.nodes, *args.games]
    # A refused game gives a failing status, and the others are still done.
    annotated = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if not annotated.stdout:
        return 1
    args.cache.parent.mkdir(parents=True, exist_ok=True)
    with (
        chess.engine.SimpleEngine.popen_uci(args.stockfish, timeout=600) as engine,
        dbm.dumb.open(str(args.cache)) as cache,
    ):
        report(Judge(engine, cache, args.screening_nodes, args.deep_nodes), annotated.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(main())
