//! The manager's lines, which a thread reads so that `END` and a call to move are seen during a search.

use std::{
    collections::VecDeque,
    io::{self, Read},
    sync::mpsc::{Receiver, sync_channel},
};

use cellmate_formats::text::{self, first_word};

/// Lines that may wait while the engine thinks.
const QUEUE: usize = 64;

/// A line, or why it could not be read.
pub type Line = Result<String, String>;

pub struct Input {
    lines: Receiver<Line>,
    waiting: VecDeque<Line>,
}

pub fn is_word(line: &Line, word: &str) -> bool {
    line.as_ref().is_ok_and(|line| line.trim().eq_ignore_ascii_case(word))
}

impl Input {
    pub fn spawn(source: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, lines) = sync_channel(QUEUE);
        text::listen(source, move |line| {
            let line = line.unwrap_or_else(|| Ok("END".into()));
            is_word(&line, "") || sender.send(line).is_ok()
        })?;
        Ok(Self { lines, waiting: VecDeque::new() })
    }

    /// `None` at `END`, or the end of the input.
    pub fn next(&mut self) -> Option<Line> {
        let line = self.waiting.pop_front().or_else(|| self.lines.recv().ok());
        line.filter(|line| !is_word(line, "END"))
    }

    pub fn end_waits(&mut self) -> bool {
        self.waiting().any(|line| is_word(line, "END"))
    }

    /// Whether Yixin-Board's stop waits, or Piskvork's: a time of zero, ahead of any other request.
    pub fn wants_move_now(&mut self) -> bool {
        let info = |line: &Line| {
            let (word, rest) = first_word(line.as_ref().ok()?);
            let (key, value) = first_word(rest);
            let no_time = key.eq_ignore_ascii_case("timeout_turn") && value == "0";
            word.eq_ignore_ascii_case("INFO").then_some(no_time)
        };
        self.waiting().map_while(info).any(|no_time| no_time)
            || self.waiting().any(|line| is_word(line, "YXSTOP"))
    }

    fn waiting(&mut self) -> impl Iterator<Item = &Line> {
        self.waiting.extend(self.lines.try_iter().take(QUEUE - self.waiting.len()));
        self.waiting.iter()
    }
}
