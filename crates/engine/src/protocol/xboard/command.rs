//! Reads one line of the XBoard protocol.

use std::time::Duration;

use cellmate_formats::notation::looks_like_move;

use crate::protocol::{first_word, number, seconds};

/// A time control, as `level` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// The moves after which `base` is given again; 0 for the whole game.
    pub moves: u32,
    pub base: Duration,
    pub increment: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Protover,
    New,
    Variant(&'a str),
    SetBoard(&'a str),
    Move(&'a str),
    /// Takes back this many plies.
    Undo(usize),
    Force,
    Go,
    PlayOther,
    MoveNow,
    Result,
    Level(Level),
    MoveTime(Duration),
    Depth(u8),
    /// Nodes that count as a second; `None` for wall time.
    NodeRate(Option<u64>),
    /// What is left on the engine's clock.
    Time(Duration),
    Ping(&'a str),
    Post(bool),
    Ponder(bool),
    Analyze,
    Exit,
    /// A root move or `all`, to take into the analysis or leave out.
    Include {
        root: &'a str,
        include: bool,
    },
    Hint,
    Book,
    Option {
        name: &'a str,
        value: &'a str,
    },
    Quit,
    /// Part of the protocol, with nothing to do here.
    Ignored,
}

/// Why a line is no command. The text is the protocol's error type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("unknown command")]
    Unknown,
    #[error("bad argument")]
    Argument,
}

pub fn parse(line: &str) -> Result<Command<'_>, ParseError> {
    let (word, rest) = first_word(line);
    let value = || number(rest).ok_or(ParseError::Argument);
    Ok(match word {
        "protover" => Command::Protover,
        "new" => Command::New,
        "variant" => Command::Variant(rest),
        "setboard" => Command::SetBoard(rest),
        "usermove" => Command::Move(rest),
        "undo" => Command::Undo(1),
        "remove" => Command::Undo(2),
        "force" => Command::Force,
        "go" => Command::Go,
        "playother" => Command::PlayOther,
        "?" => Command::MoveNow,
        "result" => Command::Result,
        "level" => Command::Level(level(rest).ok_or(ParseError::Argument)?),
        "st" => Command::MoveTime(seconds(value()?)),
        "sd" => Command::Depth(value()? as u8),
        "nps" => Command::NodeRate(Some(value()? as u64).filter(|&rate| rate > 0)),
        "time" => Command::Time(seconds(value()? / 100.0)),
        "ping" => Command::Ping(rest),
        "post" | "nopost" => Command::Post(word == "post"),
        "hard" | "easy" => Command::Ponder(word == "hard"),
        "analyze" => Command::Analyze,
        "exit" => Command::Exit,
        "include" | "exclude" => Command::Include { root: rest, include: word == "include" },
        "hint" => Command::Hint,
        "bk" => Command::Book,
        "option" => {
            let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
            Command::Option { name, value: value.trim() }
        }
        "cores" => Command::Option { name: "Threads", value: rest },
        "memory" => Command::Option { name: "Hash", value: rest },
        "egtpath" => match first_word(rest) {
            ("syzygy", value) => Command::Option { name: "SyzygyPath", value },
            _ => return Err(ParseError::Argument),
        },
        "quit" => Command::Quit,
        "xboard" | "accepted" | "rejected" | "random" | "otim" | "computer" | "name" | "rating"
        | "ics" | "draw" | "." => Command::Ignored,
        _ if rest.is_empty() && looks_like_move(word) => Command::Move(word),
        _ => return Err(ParseError::Unknown),
    })
}

/// `MOVES MINUTES[:SECONDS] INCREMENT`. The protocol lets other text follow the minutes.
fn level(text: &str) -> Option<Level> {
    let mut words = text.split_whitespace();
    let moves = number(words.next()?)? as u32;
    let base = words.next()?.split(|c: char| !c.is_ascii_digit() && !":.-".contains(c)).next()?;
    let (minutes, rest) = base.split_once(':').unwrap_or((base, "0"));
    let base = seconds(number(minutes)? * 60.0 + number(rest)?);
    Some(Level { moves, base, increment: seconds(number(words.next()?)?) })
}
