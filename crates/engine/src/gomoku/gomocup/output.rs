//! The engine's lines, some of which are written in the midst of a search.

use std::io::{self, Write};

pub struct Output<'a> {
    sink: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, failure: None }
    }

    /// Writes these lines, if there are any.
    pub fn say(&mut self, lines: &str) {
        if !lines.is_empty() && !self.has_failed() {
            let written = self.sink.write_all(format!("{lines}\n").as_bytes());
            self.failure = written.and_then(|()| self.sink.flush()).err();
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn check(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}
