"""OpenBench's make command, with a stand-in for Cargo that delivers the program under test."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NETWORK = ROOT / "crates/model/networks/built-in.cmnw"


class Make(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.copy = self.folder / "my engine"
        (self.folder / "release").mkdir()
        program = self.folder / "release/cellmate"
        program.write_text(f'#!/bin/sh\nexec {shlex.quote(os.environ["CELLMATE"])} "$@"\n')
        cargo = self.folder / "cargo"
        cargo.write_text('#!/bin/sh\necho "cargo $* with [$CELLMATE_BUILT_IN_NETWORK]"\n')
        for script in [program, cargo]:
            script.chmod(0o755)

    def make(self, *arguments):
        path = f"{self.folder}{os.pathsep}{os.environ['PATH']}"
        environment = {"PATH": path, "CARGO_TARGET_DIR": str(self.folder)}
        command = ["make", "-j", *arguments]
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)

    def test_a_plain_build_keeps_the_simulator(self):
        self.assertEqual(self.make().stdout, "cargo build --release --locked with []\n")

    def test_the_network_is_built_in_and_the_simulator_left_out(self):
        network = shutil.copy(NETWORK, self.folder / "my network")
        run = self.make(f"EXE={self.copy}", f"EVALFILE={network}")
        self.assertIn(f"--no-default-features with [{network}]", run.stdout)
        self.assertTrue(self.copy.exists(), run.stderr)

    def test_a_network_that_cannot_be_used_is_named_and_leaves_no_program(self):
        run = self.make(f"EXE={self.copy}", "EVALFILE=README.md")
        self.assertIn("README.md: it is not a Cellmate network", run.stderr)
        self.assertNotEqual(run.returncode, 0)
        self.assertFalse(self.copy.exists() or (self.folder / "release/cellmate").exists())
