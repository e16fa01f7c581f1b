//! `cellmate play`, as a user runs it.
#![cfg(feature = "sim")]

mod controls;
mod memory;
mod records;
mod scripts;
#[cfg(target_os = "linux")]
mod window;

use std::{fs, io::Cursor, path::PathBuf, process::Command};

/// A folder that is the program's working folder and its home.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn play(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cellmate"));
        // An underscore stands for a space inside an argument.
        let words = arguments.split_whitespace().map(|word| word.replace('_', " "));
        command.arg("play").args(words).current_dir(self.0.path());
        command.env_clear().env("HOME", self.0.path()).env("CELLMATE_BACKEND", "model");
        command
    }

    /// Runs a script. The error is what the program printed.
    fn script(&self, arguments: &str, script: &str) -> Result<(), String> {
        self.write("script.txt", script);
        let output = self.play(&format!("--script script.txt {arguments}")).output().unwrap();
        output
            .status
            .success()
            .then_some(())
            .ok_or_else(|| String::from_utf8(output.stderr).unwrap())
    }

    /// The colour of a pixel in a shot, as `0xRRGGBB`.
    fn pixel(&self, name: &str, (x, y): (usize, usize)) -> u32 {
        let bytes = Cursor::new(fs::read(self.path(name)).unwrap());
        let mut pixels = vec![0; 640 * 480 * 3];
        png::Decoder::new(bytes).read_info().unwrap().next_frame(&mut pixels).unwrap();
        pixels[(640 * y + x) * 3..][..3]
            .iter()
            .fold(0, |colour, &part| colour << 8 | u32::from(part))
    }

    /// The moves and the result of each game in a PGN file.
    fn games(&self, name: &str) -> Vec<String> {
        let text = self.read(name);
        let parts = text.split("\n\n").filter(|part| !part.is_empty() && !part.starts_with('['));
        parts.map(|part| part.replace('\n', " ")).collect()
    }
}
