"""Plays Cellmate against Fairy-Max on real clocks, with python-chess as client and referee.

Example: .tools/bin/python tools/match_fairymax.py --games 40 --concurrency 2

The exit status is 1 if Cellmate moved illegally, crashed or lost on time.
"""

import argparse
import asyncio
import enum
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine
import chess.pgn

# Each is played twice, once with either colour.
OPENINGS = [
    "e4 e5 Nf3 Nc6 Bb5 a6",
    "d4 d5 c4 e6 Nc3 Nf6",
    "e4 c5 Nf3 d6 d4 cxd4",
    "d4 Nf6 c4 g6 Nc3 Bg7",
    "e4 e6 d4 d5 Nc3 Bb4",
    "c4 e5 Nc3 Nf6 g3 d5",
    "e4 c6 d4 d5 e5 Bf5",
    "d4 d5 c4 c6 Nf3 Nf6",
    "e4 e5 Nf3 Nc6 Bc4 Bc5",
    "d4 Nf6 c4 e6 Nc3 Bb4",
    "Nf3 d5 g3 Nf6 Bg2 e6",
    "e4 d5 exd5 Qxd5 Nc3 Qa5",
    "d4 f5 g3 Nf6 Bg2 g6",
    "e4 e5 Nf3 Nf6 Nxe5 d6",
    "d4 d5 Bf4 Nf6 e3 c5",
    "e4 d6 d4 Nf6 Nc3 g6",
    "c4 c5 Nf3 Nf6 Nc3 Nc6",
    "e4 c5 Nc3 Nc6 g3 g6",
    "d4 d5 c4 dxc4 Nf3 Nf6",
    "e4 e5 Nf3 Nc6 d4 exd4",
]

START_SECONDS = 30.0


class Fault(enum.Enum):
    ILLEGAL = "illegal moves"
    CRASH = "crashes"
    TIME = "losses on time"


@dataclass
class Result:
    board: chess.Board
    winner: chess.Color | None
    reason: str
    # The loser's.
    fault: Fault | None = None


class WithSetboard(dict[str, int | str]):
    def __setitem__(self, feature: str, value: int | str) -> None:
        super().__setitem__(feature, 1 if feature == "setboard" else value)


class FairyMax(chess.engine.XBoardProtocol):
    """python-chess insists on `setboard`, which Fairy-Max lacks and these games never need."""

    def __init__(self) -> None:
        super().__init__()
        self.features = WithSetboard()


def verdict(board: chess.Board) -> Result | None:
    if outcome := board.outcome():
        return Result(board, outcome.winner, outcome.termination.name.lower().replace("_", " "))
    if board.is_repetition():
        return Result(board, None, "repetition")
    if board.is_fifty_moves():
        return Result(board, None, "fifty moves")
    return None


async def play_out(
    board: chess.Board, engines: dict[chess.Color, chess.engine.Protocol], base: float, inc: float
) -> Result:
    clocks = {chess.WHITE: base, chess.BLACK: base}
    while not (result := verdict(board)):
        side = board.turn
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=inc,
            black_inc=inc,
            clock_id="game",
        )
        started = time.monotonic()
        try:
            played = await asyncio.wait_for(engines[side].play(board, limit), clocks[side] + 1)
        except asyncio.TimeoutError:  # noqa: UP041 (not the built-in one before Python 3.11)
            return Result(board, not side, "time", Fault.TIME)
        except chess.engine.EngineTerminatedError as error:
            return Result(board, not side, str(error), Fault.CRASH)
        except chess.engine.EngineError as error:
            return Result(board, not side, str(error), Fault.ILLEGAL)
        clocks[side] -= time.monotonic() - started
        if clocks[side] < 0:
            return Result(board, not side, "time", Fault.TIME)
        clocks[side] += inc
        if played.resigned:
            return Result(board, not side, "resignation")
        if played.move is None or not board.is_legal(played.move):
            return Result(board, not side, f"the move {played.move}", Fault.ILLEGAL)
        board.push(played.move)
    return result


def our_colour(number: int) -> chess.Color:
    return number % 2 == 0


async def play_game(number: int, args: argparse.Namespace) -> Result:
    board = chess.Board()
    for move in OPENINGS[number // 2 % len(OPENINGS)].split():
        board.push_san(move)
    ours = our_colour(number)
    players: list[tuple[chess.Color, type[chess.engine.Protocol], list[str]]] = [
        (ours, chess.engine.UciProtocol, [args.cellmate, "--backend", args.backend]),
        (not ours, FairyMax, [args.fairymax]),
    ]
    engines: dict[chess.Color, chess.engine.Protocol] = {}
    transports = []
    try:
        for colour, protocol, command in players:
            transport, engines[colour] = await protocol.popen(command)
            transports.append(transport)
            await asyncio.wait_for(engines[colour].initialize(), START_SECONDS)
            await asyncio.wait_for(engines[colour].ping(), START_SECONDS)
        return await play_out(board, engines, args.time, args.increment)
    finally:
        for transport in transports:
            transport.close()
        await asyncio.gather(*(engine.returncode for engine in engines.values()))


def as_pgn(number: int, result: Result) -> chess.pgn.Game:
    game = chess.pgn.Game.from_board(result.board)
    names = ["Cellmate", "Fairy-Max"] if our_colour(number) else ["Fairy-Max", "Cellmate"]
    game.headers.update(Round=str(number + 1), White=names[0], Black=names[1])
    game.headers["Result"] = {True: "1-0", False: "0-1", None: "1/2-1/2"}[result.winner]
    game.end().comment = result.reason
    return game


def points(number: int, result: Result) -> float:
    return 0.5 if result.winner is None else float(result.winner == our_colour(number))


async def play_match(args: argparse.Namespace) -> list[Result]:
    slots = asyncio.Semaphore(args.concurrency)

    async def play_and_show(number: int) -> Result:
        async with slots:
            result = await play_game(number, args)
        word = {1.0: "won", 0.5: "drawn", 0.0: "lost"}[points(number, result)]
        plies = len(result.board.move_stack)
        print(f"game {number + 1}: {word} by {result.reason} after {plies} plies", flush=True)
        if args.pgn:
            with args.pgn.open("a", encoding="utf-8") as file:
                print(as_pgn(number, result), end="\n\n", file=file)
        return result

    return await asyncio.gather(*map(play_and_show, range(args.games)))


def summarise(results: list[Result]) -> bool:
    """Prints the totals, and returns whether Cellmate was free of faults."""
    scores = [points(number, result) for number, result in enumerate(results)]
    print(
        f"score {sum(scores):g} of {len(scores)} ({sum(scores) / len(scores):.1%}): "
        f"{scores.count(1)} won, {scores.count(0.5)} drawn, {scores.count(0)} lost"
    )
    faults = [(score, result.fault) for score, result in zip(scores, results, strict=True)]
    for name, score in [("Cellmate", 0.0), ("Fairy-Max", 1.0)]:
        print(f"{name}:", ", ".join(f"{faults.count((score, f))} {f.value}" for f in Fault))
    return not any(score == 0 and fault for score, fault in faults)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cellmate", default="target/release/cellmate")
    parser.add_argument("--backend", default="sim")
    parser.add_argument("--fairymax", default="/usr/games/fairymax")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--time", type=float, default=10.0, help="seconds a game")
    parser.add_argument("--increment", type=float, default=0.1, help="seconds a move")
    parser.add_argument("--concurrency", type=int, default=1, help="games at once")
    parser.add_argument("--pgn", type=Path, help="append the games to this file")
    args = parser.parse_args()
    if args.games < 1 or args.concurrency < 1 or args.time <= 0 or args.increment < 0:
        parser.error("games, concurrency and time must be above 0, and the increment not below")
    try:
        return 0 if summarise(asyncio.run(play_match(args))) else 1
    except (OSError, chess.engine.EngineError) as error:
        parser.exit(2, f"error: {str(error) or 'an engine did not start in time'}\n")


if __name__ == "__main__":
    sys.exit(main())
