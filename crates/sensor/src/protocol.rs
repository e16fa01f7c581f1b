//! The lines of text that pass between a board and its host.
//!
//! ```
//! use cellmate_sensor::protocol::{Command, Message};
//!
//! assert_eq!(Command::parse("reply 7 e7e5")?, Command::Reply(7, "e7e5".parse().unwrap()));
//! assert_eq!(Message::Back(12).to_string(), "back 12");
//! # Ok::<(), cellmate_sensor::protocol::ParseError>(())
//! ```

use core::{fmt, str::FromStr};

use cellmate_tracker::{Ending, Mode, State};
use shakmaty::{
    Bitboard, CastlingMode, Chess, EnPassantMode, PositionError, fen::Fen, uci::UciMove,
};

pub use crate::words::ParseError;
use crate::{
    Setting,
    words::{Words, named},
};

pub const VERSION: u32 = 1;
/// The longest line in either direction, without its ending.
pub const MAX_LINE: usize = 120;

/// From the host to the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Asks for the greeting, with this number in it, then the game and every change to it.
    Hello(u32),
    Mode(Mode),
    /// The opponent's move in this turn.
    Reply(u32, UciMove),
    /// Replaces the game. The board reports nothing more until the next `Hello`.
    Game(Chess),
    /// Adds a move to the game, without anyone making it.
    Push(UciMove),
    Set(Setting),
    Test(bool),
}

/// From the board to the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message<'a> {
    Greeting {
        version: u32,
        number: u32,
    },
    /// A game begins from this position.
    Game(Chess),
    /// Only this many plies remain.
    Back(usize),
    /// The move of this ply, counted from 1.
    Move(usize, UciMove),
    /// Ends each group of changes, and numbers the turn.
    State(u32, State),
    /// The occupied squares, in test mode.
    Sensors(Bitboard),
    Error(&'a str),
}

const MODES: Words<Mode> =
    Words(&[("two", Mode::Two), ("white", Mode::White), ("black", Mode::Black)]);
const SWITCH: Words<bool> = Words(&[("on", true), ("off", false)]);
const STATES: Words<State> = Words(&[
    ("play", State::Play),
    ("wait", State::Wait),
    ("checkmate", State::Over(Ending::Checkmate)),
    ("stalemate", State::Over(Ending::Stalemate)),
    ("material", State::Over(Ending::Material)),
    ("repetition", State::Over(Ending::Repetition)),
    ("fifty-moves", State::Over(Ending::FiftyMoves)),
]);

pub(crate) fn pair<A: FromStr, B: FromStr>(text: &str) -> Option<(A, B)> {
    let (first, second) = named(text);
    first.parse().ok().zip(second.parse().ok())
}

fn position(text: &str) -> Option<Chess> {
    let read = text.parse::<Fen>().ok()?.into_position(CastlingMode::Standard);
    read.or_else(PositionError::ignore_impossible_check).ok()
}

fn write_game(f: &mut fmt::Formatter<'_>, start: &Chess) -> fmt::Result {
    write!(f, "game {}", Fen::from_position(start, EnPassantMode::Legal))
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, ParseError> {
        let (name, rest) = named(line);
        let (command, usage) = match name {
            "hello" if rest.is_empty() => return Ok(Self::Hello(0)),
            "hello" => (rest.parse().ok().map(Self::Hello), "hello NUMBER"),
            "mode" => (MODES.parse(rest).map(Self::Mode), "mode two, white or black"),
            "reply" => (pair(rest).map(|(turn, m)| Self::Reply(turn, m)), "reply TURN MOVE"),
            "game" => (position(rest).map(Self::Game), "game and the FEN of a legal position"),
            "push" => (rest.parse().ok().map(Self::Push), "push MOVE"),
            "set" => return rest.parse().map(Self::Set),
            "test" => (SWITCH.parse(rest).map(Self::Test), "test on or off"),
            _ => (None, "hello, mode, reply, game, push, set or test"),
        };
        command.ok_or(ParseError(usage))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello(number) => write!(f, "hello {number}"),
            Self::Mode(mode) => write!(f, "mode {}", MODES.name(*mode)),
            Self::Reply(turn, m) => write!(f, "reply {turn} {m}"),
            Self::Game(start) => write_game(f, start),
            Self::Push(m) => write!(f, "push {m}"),
            Self::Set(setting) => write!(f, "set {setting}"),
            Self::Test(on) => write!(f, "test {}", SWITCH.name(*on)),
        }
    }
}

impl<'a> Message<'a> {
    pub fn parse(line: &'a str) -> Result<Self, ParseError> {
        let (name, rest) = named(line);
        let message = match name {
            "cellmate-board" => {
                pair(rest).map(|(version, number)| Self::Greeting { version, number })
            }
            "game" => position(rest).map(Self::Game),
            "back" => rest.parse().ok().map(Self::Back),
            "move" => pair(rest).map(|(ply, m)| Self::Move(ply, m)),
            "state" => {
                let (turn, state) = named(rest);
                turn.parse()
                    .ok()
                    .zip(STATES.parse(state))
                    .map(|(turn, state)| Self::State(turn, state))
            }
            "sensors" => {
                u64::from_str_radix(rest, 16).ok().map(|bits| Self::Sensors(Bitboard(bits)))
            }
            "error" => Some(Self::Error(rest)),
            _ => None,
        };
        message.ok_or(ParseError("a sensor board's message"))
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Greeting { version, number } => write!(f, "cellmate-board {version} {number}"),
            Self::Game(start) => write_game(f, start),
            Self::Back(plies) => write!(f, "back {plies}"),
            Self::Move(ply, m) => write!(f, "move {ply} {m}"),
            Self::State(turn, state) => write!(f, "state {turn} {}", STATES.name(*state)),
            Self::Sensors(occupied) => write!(f, "sensors {:016x}", occupied.0),
            Self::Error(cause) => write!(f, "error {cause}"),
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::ToString;

    use super::*;

    const LONG_GAME: &str =
        "game r1b1k1nr/1p1p1p1p/n1p1p1p1/1q2bP1Q/p1B1P1N1/1P1P2P1/P1P1N2P/R1B1K2R w KQkq - 99 1000";

    #[test]
    fn lines_are_written_as_they_are_read() {
        let commands =
            ["hello 4", "mode black", "reply 9 e7e8n", "push e1g1", "test on", LONG_GAME];
        let settings = [
            "set brightness 100",
            "set milliamps 900",
            "set wiring rows",
            "set order grb",
            "set white far",
        ];
        for line in commands.into_iter().chain(settings) {
            assert_eq!(Command::parse(line).unwrap().to_string(), line);
        }
        let messages =
            ["cellmate-board 1 4", "back 0", "move 1 e2e4", "state 3 fifty-moves", "error no"];
        for line in messages.into_iter().chain(["sensors ffff00000000fffe", LONG_GAME]) {
            assert_eq!(Message::parse(line).unwrap().to_string(), line);
        }
    }

    #[test]
    fn a_bad_command_is_told_what_was_expected() {
        for (line, wanted) in [
            ("go", "expected hello, mode, reply, game, push, set or test"),
            ("reply e7e5", "expected reply TURN MOVE"),
            ("reply 1 e7e5 e2e4", "expected reply TURN MOVE"),
            ("game 8/8/8/8/8/8/8/8 w - -", "expected game and the FEN of a legal position"),
            ("set brightness 101", "expected brightness from 1 to 100"),
            ("set order rrg", "expected an order of r, g and b, such as bgr"),
        ] {
            assert_eq!(Command::parse(line).unwrap_err().to_string(), wanted);
        }
    }
}
