"""The example SoC on each bus, against the model. `make test-soc` builds what these run."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from cellmate_litex import ROOT, WRAPPERS

MATE = 16000
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
# The SoC's core has no memory port, so the model must keep its table on the chip.
SETTINGS = "version = 1\n[tunables]\nMemoryDepth = 0\n"

# A FEN, moves, a depth and a node limit.
SEARCHES = [
    ("", "", "6", ""),
    ("", "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 e1h1", "", "1500"),
    ("r3k2r/ppq2ppp/2n1pn2/3pP3/1b1P4/2N2N2/PP3PPP/R1BQK2R w Kq d6 0 10", "", "5", ""),
    ("8/1P4k1/8/8/8/8/5Kp1/8 b - - 0 1", "g2g1n", "4", ""),
    ("7k/8/6K1/8/8/8/8/R7 b - - 0 1", "", "4", ""),
]


def run(bus: str, program: str, *lines: str) -> tuple[int, str]:
    folder = ROOT / "build/soc" / bus
    command = [str(folder / "simulator"), *lines]
    done = subprocess.run(command, cwd=folder / program, capture_output=True, timeout=60)
    return done.returncode, (done.stdout + done.stderr).decode()


def ask_model(fen: str, moves: str, depth: str, nodes: str) -> list[str]:
    """What the engine prints, up to its best move."""
    command = [os.environ["CELLMATE"], "--backend", "model"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as uci,
    ):
        assert uci.stdin and uci.stdout
        settings = Path(folder, "settings.toml")
        settings.write_text(SETTINGS)
        uci.stdin.write(
            f"uci\nsetoption name SettingsFile value {settings}\n"
            # For the link's way of writing castling.
            "setoption name UCI_Chess960 value true\n"
            f"position fen {fen or START} moves {moves}\n"
            f"go {'depth ' + depth if depth else 'nodes ' + nodes}\n"
        )
        uci.stdin.flush()
        lines = []
        for line in uci.stdout:
            lines.append(line)
            if line.startswith("bestmove"):
                break
        return lines


def models_answer(*search: str) -> str:
    *reports, best = ask_model(*search)
    text = "".join(reports)
    unit, number = re.findall(r"score (cp|mate) (\S+)", text)[-1]
    score = int(number)
    if unit == "mate":
        score = MATE - (2 * score - 1) if score > 0 else -MATE - 2 * score
    depth = re.findall(r"info depth (\d+) .* score \S+ \S+ nodes", text)[-1]
    nodes = re.findall(r"nodes (\d+)", text)[-1]
    return f"move {best.split()[1]} score {score} depth {depth} nodes {nodes}\n"


class Simulation(unittest.TestCase):
    def test_the_cpu_plays_the_models_move_with_its_score_and_nodes(self) -> None:
        for search in SEARCHES:
            answer = models_answer(*search)
            for bus in WRAPPERS:
                with self.subTest(bus=bus, search=search):
                    self.assertEqual(run(bus, "play", *search), (0, answer))

    def test_the_checks_that_run_on_the_cpu_pass(self) -> None:
        for bus in WRAPPERS:
            with self.subTest(bus=bus):
                self.assertEqual(run(bus, "checks"), (0, "passed\n"))

    def test_bad_input_is_named(self) -> None:
        kingless = "8/8/8/8/8/8/8/8 w - -"
        for lines, error in [
            (("chess", "", "1", ""), "chess: the text is not a FEN of standard chess"),
            ((kingless, "", "1", ""), f"{kingless}: the core cannot hold that position"),
            (("", "e2e4 e2e4", "1", ""), "e2e4: the move is illegal"),
            (("", "", "257", ""), "the search: an argument is out of range"),
            (("", "", "", "1k"), "1k: a limit is a number below 2^32"),
            (("", "f2f3 e7e5 g2g4 d8h4", "1", ""), "the search: no move is legal"),
        ]:
            with self.subTest(lines=lines):
                self.assertEqual(run("wishbone", "play", *lines), (1, f"error: {error}\n"))
