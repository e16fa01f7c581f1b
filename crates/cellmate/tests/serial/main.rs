//! The program at both ends of a pseudo-terminal.
#![cfg(all(unix, feature = "sim"))]

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

struct Program {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Program {
    fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cellmate"));
        let mut child =
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, output }
    }

    fn say(&mut self, lines: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
    }

    /// The output up to the first line that starts so, or to its end.
    fn until(&mut self, start: &str) -> String {
        let mut text = String::new();
        for line in self.output.by_ref().map(Result::unwrap) {
            text += &format!("{line}\n");
            if line.starts_with(start) {
                break;
            }
        }
        text
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn hosts_take_turns_at_a_simulated_board_until_it_vanishes() {
    let mut board = Program::start(&["sim", "--pty"]);
    let port = board.until("").trim().to_owned();
    let doctor = || {
        let mut doctor = Program::start(&["doctor", "--backend", &port]);
        (doctor.until("All is well"), doctor.child.wait().unwrap().success())
    };
    let searching_engine = || {
        let mut engine = Program::start(&["--backend", &port]);
        engine.say("uci\nposition startpos\ngo infinite");
        engine.until("info string backend");
        // A fault would be an `info string`.
        let said = engine.until("info");
        assert!(said.contains("info depth 1 "), "{said}");
        engine
    };

    let engine = searching_engine();
    let (report, passed) = doctor();
    assert!(!passed && report.contains("another program is using the port"), "{report}");

    // Killed in the midst of its search.
    drop(engine);
    let (report, passed) = doctor();
    assert!(passed && report.contains("as in the model"), "{report}");

    let mut engine = searching_engine();
    drop(board);
    engine.say("stop");
    let said = engine.until("bestmove");
    assert!(
        said.lines().any(|line| line.starts_with("info string") && line.contains(&port)),
        "{said}"
    );
    let best = said.split("bestmove ").nth(1).unwrap().split_whitespace().next().unwrap();
    let best: shakmaty::uci::UciMove = best.parse().unwrap();
    assert!(best.to_move(&shakmaty::Chess::default()).is_ok());
}
