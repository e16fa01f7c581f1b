"""scripts/setup.sh on made-up machines, whose programs only say how they were called."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent.parent / "scripts/setup.sh"
INSTALL = "apt-get install -qq --no-install-recommends"


def set_up(programs, user=0):
    with tempfile.TemporaryDirectory() as folder:
        for name in ["dirname", "env"]:
            Path(folder, name).symlink_to(shutil.which(name))
        bodies = {name: f'echo "ran {name} $*"' for name in programs.split()}
        for name, body in (bodies | {"id": f"echo {user}"}).items():
            Path(folder, name).write_text(f"#!/bin/sh\n{body}\n")
            Path(folder, name).chmod(0o755)
        run = subprocess.run(
            [SCRIPT, "build"], env={"PATH": folder}, capture_output=True, text=True
        )
    assert run.stdout == "", "standard output belongs to the engine"
    return run.returncode, run.stderr


class Setup(unittest.TestCase):
    def test_a_complete_machine_is_left_alone(self):
        self.assertEqual(set_up("cargo c++ verilator apt-get"), (0, ""))

    def test_root_installs_what_is_missing_and_says_so(self):
        status, said = set_up("cargo apt-get sudo")
        self.assertEqual(status, 0)
        self.assertIn("Installing the missing packages: g++ verilator\n", said)
        self.assertIn(f"ran {INSTALL} g++ verilator\n", said)
        self.assertNotIn("sudo", said)

    def test_other_users_go_through_sudo(self):
        _, said = set_up("cargo c++ apt-get sudo", user=1000)
        self.assertRegex(said, f"ran sudo .*{INSTALL} verilator\n")

    def test_what_cannot_be_installed_is_named(self):
        for programs, advice in [
            ("cargo c++", "Please install what Debian calls: verilator\n"),
            ("cargo c++ apt-get", "Please run this as root: apt-get install verilator\n"),
            ("c++ apt-get", "Rust 1.95 or later is needed: see https://rustup.rs\n"),
        ]:
            self.assertEqual(set_up(programs, user=1000), (1, advice))
