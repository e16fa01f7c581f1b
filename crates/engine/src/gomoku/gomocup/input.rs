//! The manager's lines, which a thread reads so that `END` is seen during a search.

use std::{
    collections::VecDeque,
    io::{self, Read},
    sync::mpsc::{Receiver, sync_channel},
};

use cellmate_formats::text;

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
        self.waiting.extend(self.lines.try_iter().take(QUEUE - self.waiting.len()));
        self.waiting.iter().any(|line| is_word(line, "END"))
    }
}
