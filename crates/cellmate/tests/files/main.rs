//! The commands that read and write files, run as a user runs them.

mod analyse;
mod book;
mod manual;
mod polyglot;
mod solve;
mod syzygy;

use std::{
    env, fs, io,
    path::PathBuf,
    process::{Command, Stdio},
};

use tempfile::TempDir;

const GAMES: &str = include_str!("../../../formats/tests/samples/games.pgn");
const SUITE: &str = include_str!("../../../formats/tests/samples/suite.epd");

/// An empty folder to run the program in.
struct Desk(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(desk.path(name), text).unwrap());
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cellmate"));
        command.current_dir(&self.0).env("CELLMATE_BACKEND", "model");
        command.args(arguments.split(' ')).stdin(Stdio::null());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        finish(&mut self.command(arguments))
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn shared_data(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("CELLMATE_DATA").expect("CELLMATE_DATA names the folder")).join(name)
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let desk = Desk::with(&[("a.pgn", GAMES), ("a.epd", SUITE)]);
    for arguments in [
        "analyse a.pgn --depth 1",
        "solve a.epd --depth 1",
        "solve a.epd --depth 1 --json",
        "book show",
        "manual",
        "manual --completions zsh",
    ] {
        let (_, writer) = io::pipe().unwrap();
        let run = finish(desk.command(arguments).stdout(writer));
        let quiet = run.err.lines().all(|line| line.starts_with("analysing"));
        assert!(run.status == 0 && quiet, "{arguments}: {run:?}");
    }
}

#[test]
fn a_message_that_nobody_reads_changes_nothing() {
    let desk = Desk::with(&[("a.pgn", GAMES)]);
    let mut warned = desk.command("perft 1 --fen");
    warned.arg("4k3/8/8/8/8/8/8/4K3 w K - 0 1");
    for mut command in
        [warned, desk.command("solve absent.epd"), desk.command("analyse a.pgn --depth 1")]
    {
        let heard = finish(&mut command);
        let unheard = finish(command.stderr(io::pipe().unwrap().1));
        assert!(!heard.err.is_empty() && heard.status < 2, "{heard:?}");
        assert_eq!((unheard.status, unheard.out), (heard.status, heard.out));
    }
}

#[test]
fn bad_arguments_are_refused_by_name() {
    let desk = Desk::with(&[("a.pgn", GAMES), ("notes", "nothing here\n"), ("a.bin", "mine")]);
    for (arguments, cause) in [
        ("solve absent.epd", "absent.epd: cannot be opened"),
        ("solve notes", "notes: there is no position in it"),
        ("solve notes --time 0", "positive number of seconds"),
        ("solve notes --depth 61", "1..=60"),
        ("analyse a.pgn --network a.bin", "a.bin: "),
        ("analyse a.pgn --set Tempi=1", "`Tempi` is not a tunable"),
        ("analyse notes", "notes: there is no game in it"),
        ("analyse 8/8/8/8/8/8/8/4K3 w", "black has no king"),
        ("analyse a.pgn --plot a.pgn", "a.pgn is an input"),
        ("analyse a.pgn --plot a.pgn --force", "a.pgn is an input"),
        ("analyse notes --plot a.pgn", "a.pgn: it is not an SVG picture"),
        ("analyse a.pgn --language xx", "`xx` is none of en, ca"),
        ("solve notes --encoding klingon", "`klingon` is not an encoding"),
        ("book build notes -o a.pgn", "a.pgn: it is not a Polyglot book"),
        ("analyse a.pgn --plot no/such.svg", "no/such.svg: cannot be written"),
        ("book build a.pgn", "a.bin exists"),
        ("book build a.pgn -o b.bin --min-games 9", "no book was written"),
        ("book grow a.bin", "must end in .txt"),
        ("book show a.bin", "not a whole number of entries"),
    ] {
        let run = desk.run(arguments);
        assert!(
            run.status != 0 && run.out.is_empty() && run.err.contains(cause),
            "{arguments}: {run:?}"
        );
    }
    assert_eq!([desk.read("a.pgn"), desk.read("a.bin")], [GAMES, "mine"]);
}
