"""Measures the simulation, the model and Stockfish alike, one after another, through UCI.

Each searches every position of `cellmate bench` on one thread, from empty tables, for the same
time. Speed is the nodes that it reports over the wall time from `go` to `bestmove`. Linux only.

Example: .tools/bin/python tools/compare_speed.py
"""

import argparse
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Figures:
    nodes_per_second: float
    peak_megabytes: float
    seconds_to_uciok: float


def ask(engine: subprocess.Popen[str], commands: str, last_word: str) -> str:
    """Sends commands, and returns the output up to the line that starts with `last_word`."""
    assert engine.stdin and engine.stdout
    print(commands, file=engine.stdin, flush=True)
    output = ""
    for line in engine.stdout:
        output += line
        if line.startswith(last_word):
            return output
    raise OSError(f"{engine.args!r} ended before `{last_word}`")


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def measure(command: list[str], threads: int, positions: list[str], milliseconds: int) -> Figures:
    started = time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as engine:
        ask(engine, "uci", "uciok")
        to_uciok = time.perf_counter() - started
        ask(engine, f"setoption name Threads value {threads}\nisready", "readyok")
        nodes, seconds = 0, 0.0
        for fen in positions:
            ask(engine, f"ucinewgame\nposition fen {fen}\nisready", "readyok")
            started = time.perf_counter()
            output = ask(engine, f"go movetime {milliseconds}", "bestmove")
            seconds += time.perf_counter() - started
            counts = re.findall(r" nodes (\d+)", output)
            if not counts:
                raise OSError(f"{command} did not search: {output}")
            nodes += int(counts[-1])
        return Figures(nodes / seconds, peak_megabytes(engine.pid), to_uciok)


def bench_positions(cellmate: str) -> list[str]:
    command = [cellmate, "bench", "--backend", "model", "--depth", "1"]
    rows = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return re.findall(r"(\S+/\S+ [wb] .*)", rows)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cellmate", default="target/release/cellmate")
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--movetime", type=int, default=1000, help="milliseconds a position")
    args = parser.parse_args()
    commands = {
        "stockfish": ([args.stockfish], 1),
        "sim": ([args.cellmate, "--backend", "sim"], 1),
        # The ring's searches all run on one thread of the computer.
        "sim, 4": ([args.cellmate, "--backend", "sim"], 4),
        "model": ([args.cellmate, "--backend", "model"], 1),
    }
    try:
        positions = bench_positions(args.cellmate)
        rows = {name: measure(*run, positions, args.movetime) for name, run in commands.items()}
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(2, f"error: {error}\n")

    print(f"{len(positions)} positions, {args.movetime} ms each")
    print(f"{'engine':10}{'nodes/s':>12}{'x stockfish':>13}{'peak MB':>9}{'uciok ms':>10}")
    for name, row in rows.items():
        ratio = row.nodes_per_second / rows["stockfish"].nodes_per_second
        print(
            f"{name:10}{row.nodes_per_second:12,.0f}{ratio:13.2f}"
            f"{row.peak_megabytes:9.1f}{row.seconds_to_uciok * 1000:10.0f}"
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
