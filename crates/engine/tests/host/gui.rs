//! A GUI's end of a conversation with the engine.

use std::{
    io::{self, BufRead, BufReader, PipeWriter, Write},
    sync::mpsc::{Receiver, channel},
    thread::{self, JoinHandle},
    time::Duration,
};

use cellmate_engine::{
    backend::{Backend, LinkError},
    chess::Game,
    protocol,
};
use cellmate_link::chess::Outcome;
use shakmaty::uci::UciMove;

use crate::spy::Spy;

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Long enough for a line that should not come to show itself, on most runs.
const QUIET: Duration = Duration::from_millis(200);

pub struct Gui {
    pub spy: Spy,
    input: PipeWriter,
    lines: Receiver<String>,
    engine: JoinHandle<io::Result<()>>,
}

impl Gui {
    /// The backends `model` and `./board` work, and every other is absent.
    pub fn start() -> Self {
        let ((their_input, input), (output, their_output)) =
            (io::pipe().unwrap(), io::pipe().unwrap());
        let spy = Spy::default();
        let theirs = spy.clone();
        let open = move |backend: &Backend| match backend {
            Backend::Model => theirs.driver(),
            Backend::Port(path) if path.ends_with("board") => theirs.driver(),
            _ => Err(LinkError::Transport("no such device".into()).into()),
        };
        let engine =
            thread::spawn(move || protocol::serve(Backend::Model, open, their_input, their_output));
        let (sender, lines) = channel();
        thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { spy, input, lines, engine }
    }

    pub fn send(&mut self, lines: &str) {
        self.input.write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// The lines up to and with the first that starts so.
    #[track_caller]
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut seen: Vec<String> = Vec::new();
        while !seen.last().is_some_and(|line| line.starts_with(start)) {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => seen.push(line),
                Err(error) => panic!("no `{start}` ({error}) after {seen:#?}"),
            }
        }
        seen
    }

    #[track_caller]
    pub fn ask(&mut self, lines: &str, start: &str) -> Vec<String> {
        self.send(lines);
        self.until(start)
    }

    #[track_caller]
    pub fn assert_no(&mut self, start: &str) {
        thread::sleep(QUIET);
        let seen: Vec<_> = self.lines.try_iter().collect();
        assert!(!seen.iter().any(|line| line.starts_with(start)), "{seen:#?}");
    }

    /// Ends the input, and returns what the engine wrote before it ended.
    pub fn finish(self) -> Vec<String> {
        drop(self.input);
        let rest = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()).collect();
        self.engine.join().unwrap().unwrap();
        assert_eq!(self.spy.record().open, 0, "the backend is still open");
        rest
    }
}

/// The word after `name` in a line.
pub fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|&word| word != name).nth(1)
}

/// The `info` lines that carry a principal variation.
pub fn variations(lines: &[String]) -> Vec<&str> {
    lines.iter().filter(|line| line.starts_with("info depth")).map(String::as_str).collect()
}

#[track_caller]
pub fn assert_said(lines: &[String], text: &str) {
    assert!(lines.iter().any(|line| line.contains(text)), "no `{text}` in {lines:#?}");
}

/// Checks that the moves are legal, and that none but the first comes after the game's end.
#[track_caller]
pub fn assert_playable(game: &Game, moves: &str) {
    let mut game = game.recent();
    for (ply, text) in moves.split(' ').enumerate() {
        assert!(ply == 0 || game.outcome() == Outcome::Ongoing, "{moves} runs past the end");
        let legal = text.parse::<UciMove>().ok().and_then(|m| m.to_move(game.position()).ok());
        game.play(legal.unwrap_or_else(|| panic!("{text} is illegal in {moves}")));
    }
}

/// Checks every line of one UCI search, and returns its best move.
#[track_caller]
pub fn best_move(game: &Game, lines: &[String]) -> String {
    let answer = lines.last().unwrap().strip_prefix("bestmove ").unwrap().replace(" ponder", "");
    assert_playable(game, &answer);
    let mut principal = None;
    for line in variations(lines) {
        let moves = line.split_once(" pv ").unwrap().1;
        assert_playable(game, moves);
        principal = if field(line, "multipv") == Some("1") { Some(moves) } else { principal };
    }
    assert!(principal.is_none_or(|moves| moves.starts_with(&answer)), "{lines:#?}");
    answer.split(' ').next().unwrap().to_owned()
}
