//! Errors and warnings that name their place in a file.

use std::{fmt, sync::Arc};

/// Something wrong, or assumed, at a place in a file. It shows as `FILE:LINE: game N: CAUSE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: Option<u64>,
    /// Counted from 1.
    pub game: Option<u64>,
    pub cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if let Some(game) = self.game {
            write!(f, ": game {game}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for Problem {}

/// The start of a user's text, short enough for a message and harmless to a terminal.
pub fn excerpt(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = characters.by_ref().take(80).collect();
    if characters.next().is_some() {
        shown += "...";
    }
    shown
}

/// A record's warnings. A record with very many keeps only the first ones.
#[derive(Default)]
pub(crate) struct Warnings(Vec<Problem>);

impl Warnings {
    const MOST: usize = 20;

    pub fn add(&mut self, mut warning: Problem) {
        if self.0.len() == Self::MOST {
            warning.cause = "more warnings follow, and are not shown".into();
        }
        if self.0.len() <= Self::MOST {
            self.0.push(warning);
        }
    }

    pub fn take(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.0)
    }
}
