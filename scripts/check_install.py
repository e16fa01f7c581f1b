"""Installs the last commit by each route, deletes the source, and plays a game with each program.

Run it with `make check-install`. It makes three release builds.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import chess
import chess.engine

REPOSITORY = Path(__file__).resolve().parent.parent
ARCHIVE_FILES = [
    "share/man/man1/cellmate.1",
    "share/bash-completion/completions/cellmate",
    "share/cellmate/web/cellmate.wasm",
    "share/doc/cellmate/LICENSES/GPL-3.0-or-later.txt",
]


def cargo_environment(work: Path) -> dict[str, str]:
    """Keeps Cargo's own copy of the source under `work`, but shares its settings and downloads."""
    usual = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    home = work / "cargo"
    home.mkdir(parents=True)
    for name in ["config", "config.toml", "registry"]:
        if (usual / name).exists():
            (home / name).symlink_to(usual / name)
    return {**os.environ, "CARGO_HOME": str(home), "CARGO_TARGET_DIR": str(work / "target")}


def install(top: Path) -> None:
    """Leaves a `bin/cellmate` under each of `git`, `archive` and `small`, and no source."""
    work = top / "work"
    environment = cargo_environment(work)
    checkout = work / "checkout"

    def run(*command: str | Path, **variables: str) -> None:
        subprocess.run(command, check=True, cwd=work, env=environment | variables)

    run("git", "clone", "--quiet", REPOSITORY, checkout)
    from_git = ["cargo", "install", "--locked", "--git", checkout.as_uri(), "cellmate"]
    run(*from_git, "--root", top / "git")
    run(*from_git, "--root", top / "small", "--no-default-features", VERILATOR="absent")
    run("make", "-C", checkout, "dist")
    (archive,) = checkout.glob("dist/*.tar.gz")
    (top / "archive").mkdir()
    run("tar", "-xzf", archive, "-C", top / "archive", "--strip-components=1")
    shutil.rmtree(work)


def play(program: Path, backend: str) -> str:
    """Plays a whole game from an empty folder, with no other program within reach."""
    board = chess.Board()
    command = [str(program), "--backend", backend]
    with (
        tempfile.TemporaryDirectory() as empty,
        chess.engine.SimpleEngine.popen_uci(command, cwd=empty, env={"PATH": empty}) as engine,
    ):
        while not board.is_game_over(claim_draw=True):
            move = engine.play(board, chess.engine.Limit(nodes=3000)).move
            if move is None or not board.is_legal(move):
                sys.exit(f"{program} chose {move} in {board.fen()}")
            board.push(move)
    return f"{board.result(claim_draw=True)} after {board.ply()} plies on {backend}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        install(top)
        for name in ARCHIVE_FILES:
            if not (top / "archive" / name).is_file():
                sys.exit(f"the archive lacks {name}")
        for route, backend in [("git", "sim"), ("archive", "sim"), ("small", "model")]:
            print(f"{route}: {play(top / route / 'bin/cellmate', backend)}")


if __name__ == "__main__":
    main()
