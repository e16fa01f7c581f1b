//! `cellmate lab`, run as a user runs it.
#![cfg(unix)]

mod learning;
mod matches;
mod outputs;

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run jobs in.
struct Lab(TempDir);

impl Lab {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: &str) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap_or_default()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Spaces part the arguments, and `~` is a space inside one.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cellmate"));
        command.current_dir(&self.0).env_remove("CELLMATE_BACKEND").stdin(Stdio::null());
        command.arg("lab").args(arguments.split_whitespace().map(|word| word.replace('~', " ")));
        command
    }

    /// The objects that a job prints.
    fn reports(&self, arguments: &str) -> Vec<Value> {
        let output = self.command(arguments).arg("--json").output().unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect()
    }

    fn run(&self, arguments: &str) -> Value {
        self.reports(arguments).pop().expect("a report")
    }

    /// Kills a job outright once its checkpoint has this many lines, and returns the whole lines.
    fn kill(&self, arguments: &str, checkpoint: &str, lines: usize) -> String {
        let whole_lines = || {
            let text = self.text(checkpoint);
            text[..text.rfind('\n').map_or(0, |end| end + 1)].to_owned()
        };
        // On a busy machine a training can end, and remove its checkpoint, before it is seen.
        let attempt = |_| {
            let mut job = self.command(arguments).stdout(Stdio::null()).spawn().unwrap();
            while whole_lines().lines().count() < lines && job.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_millis(2));
            }
            job.kill().unwrap();
            job.wait().unwrap();
            Some(whole_lines()).filter(|kept| kept.lines().count() >= lines)
        };
        (0..10).find_map(attempt).expect("the job keeps a checkpoint")
    }
}

#[test]
fn bad_requests_are_refused_by_name_and_harm_no_file() {
    let lab = Lab::new();
    lab.write("mine", "precious");
    lab.run("selfplay --games 2 --nodes 50 -o a.data");
    lab.run("selfplay --games 1 --nodes 60 -o b.data");
    for (arguments, cause) in [
        ("match --games 3", "must be even"),
        ("match --nodes 5 --tc 1+0", "cannot be used with"),
        ("match --nodes 5 --board-mhz 40 --cycles-per-node 9", "board time needs"),
        ("match --set Tempi=3", "`Tempi` is not a tunable"),
        ("match --opponent-set tempo=-1", "Tempo is -1"),
        ("match --network mine", "not a Cellmate network"),
        ("match --openings mine", "holds no opening"),
        ("match --opponent ./absent", "./absent: cannot be started"),
        ("match --opponent true", "does it speak UCI?"),
        ("match --opponent true --opponent-skill 1", "cannot be used with"),
        ("match --shard 1/2", "--pgn"),
        ("match --pgn mine", "mine: it exists already"),
        ("match --size 20", "need --game gomoku"),
        ("match --game gomoku --adjudicate", "are for chess"),
        ("selfplay -o no/such.data", "cannot be written"),
        ("selfplay -o a.data --nodes 70", "its nodes is 50, not 70"),
        ("selfplay -o c.data --shard 0/2", "from 1 to N"),
        (
            "merge a.data b.data -o c.data",
            "b.data.checkpoint: the checkpoint belongs to another job",
        ),
        ("merge a.data -o mine", "exists already"),
        ("train mine -o n.cmnw", "not bulletformat"),
        ("train a.data -o mine", "is not a network"),
        ("train a.data -o n.cmnw --width 48", "8, 16, 32, 64 or 128"),
        ("train a.data -o n.cmnw --rate NaN", "the rate must be"),
        ("evolve -o e.toml --svg mine", "is not a chart"),
        ("evolve -o e.toml --tune Tempo=0:9999", "must lie within"),
        ("evolve -o e.toml --set Tempo=9 --tune Tempo=0:5", "starts at 9"),
    ] {
        let output = lab.command(arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(lab.text("mine"), "precious");
}
