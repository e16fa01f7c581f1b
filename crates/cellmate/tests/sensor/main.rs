//! `cellmate board`.
#![cfg(feature = "sim")]

mod events;
#[cfg(unix)]
mod port;
mod uci;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use tempfile::TempDir;

const FOOLS_MATE: &str = "-f2 +f3 -e7 +e5 -g2 +g4 -d8 +h4";

/// A folder for one test's files, in which the program runs.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Writes `game.txt` from words such as `-e2 +e4`, a second apart.
    fn script(&self, words: &str) {
        let line = |(second, word): (u32, &str)| {
            let action = if word.starts_with('-') { "lift" } else { "place" };
            format!("{second}000 {action} {}\n", &word[1..])
        };
        self.write("game.txt", &(1..).zip(words.split_whitespace()).map(line).collect::<String>());
    }

    fn board(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cellmate"));
        command
            .current_dir(&self.0)
            .env("XDG_DATA_HOME", self.0.path())
            .args(["--backend", "model", "board"])
            .args(arguments.split_whitespace());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn pgn(&self) -> String {
        fs::read_to_string(self.path("games.pgn")).unwrap_or_default()
    }

    /// Each game's moves and result.
    fn games(&self) -> Vec<String> {
        let is_moves = |line: &&str| !line.is_empty() && !line.starts_with('[');
        self.pgn().lines().filter(is_moves).map(str::to_owned).collect()
    }
}
