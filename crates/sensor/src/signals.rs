//! The lines about what players say with their kings. A board sends none until its host asks, so
//! they add to the [`protocol`](crate::protocol) without a new version.
//!
//! ```
//! use cellmate_sensor::signals::Signal;
//!
//! assert_eq!(Signal::parse("hint 7"), Some(Signal::Hint(7)));
//! ```

use core::fmt;

use shakmaty::{Outcome, uci::UciMove};

use crate::protocol::{ParseError, pair};
use crate::words::named;

/// From the host to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SignalCommand {
    /// Asks for signals from now on.
    Listen,
    /// The move to show as the hint for this turn.
    Advise(u32, UciMove),
}

/// From the board to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signal {
    /// What the kings show, for the group of changes that follows and for later ones.
    Result(Outcome),
    /// The person to move in this turn wants a hint.
    Hint(u32),
}

impl SignalCommand {
    /// `None` for a line that is about something else.
    pub fn parse(line: &str) -> Option<Result<Self, ParseError>> {
        let (name, rest) = named(line);
        let (command, usage) = match name {
            "signals" => (rest.is_empty().then_some(Self::Listen), "signals, alone"),
            "advise" => (pair(rest).map(|(turn, m)| Self::Advise(turn, m)), "advise TURN MOVE"),
            _ => return None,
        };
        Some(command.ok_or(ParseError(usage)))
    }
}

impl fmt::Display for SignalCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Listen => f.write_str("signals"),
            Self::Advise(turn, m) => write!(f, "advise {turn} {m}"),
        }
    }
}

impl Signal {
    pub fn parse(line: &str) -> Option<Self> {
        match named(line) {
            ("result", outcome) => outcome.parse().ok().map(Self::Result),
            ("hint", turn) => turn.parse().ok().map(Self::Hint),
            _ => None,
        }
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Result(outcome) => write!(f, "result {outcome}"),
            Self::Hint(turn) => write!(f, "hint {turn}"),
        }
    }
}
