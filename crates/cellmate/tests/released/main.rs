//! What each release offered is still there, and what it wrote, in `files/`, still opens whole.

mod interface;
mod second;
mod stored;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use tempfile::TempDir;

/// A folder with a copy of the released files, to run the program in.
struct Desk(TempDir);

impl Desk {
    /// With the files of c59135b.
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("files")
    }

    /// With the second release's over those.
    fn second() -> Self {
        Self::new().with("files/second")
    }

    fn with(self, folder: &str) -> Self {
        let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(folder);
        for file in fs::read_dir(files).unwrap().map(Result::unwrap) {
            if file.path().is_file() {
                fs::copy(file.path(), self.path(file.file_name())).unwrap();
            }
        }
        self
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn attempt(&self, arguments: &str, input: &str) -> Output {
        let input_path = self.path("input");
        fs::write(&input_path, input).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_cellmate"));
        command.current_dir(&self.0).env("CELLMATE_BACKEND", "model");
        command.env("XDG_DATA_HOME", self.0.path()).stdin(fs::File::open(input_path).unwrap());
        command.args(arguments.split_whitespace()).output().unwrap()
    }

    /// Standard output.
    #[track_caller]
    fn run(&self, arguments: &str, input: &str) -> String {
        let output = self.attempt(arguments, input);
        assert!(output.status.success(), "{arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}
