//! Reads one line of UCI. No line is an error: what cannot be understood is kept for a message.

use std::time::Duration;

use cellmate_formats::excerpt;

use crate::protocol::{first_word, number, seconds};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: &'a str,
        value: &'a str,
    },
    /// `start` is all that stands before `moves`.
    Position {
        start: &'a str,
        moves: &'a str,
    },
    Go(Box<Go<'a>>),
    Stop,
    PonderHit,
    Quit,
    /// Part of the protocol, with nothing to do here.
    Ignored,
    Unknown,
}

/// The fields of `go`. Numbers below zero count as zero, and none overflows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go<'a> {
    /// White's, then Black's.
    pub time: [Option<Duration>; 2],
    pub increment: [Duration; 2],
    pub moves_to_go: Option<u32>,
    pub move_time: Option<Duration>,
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub mate: Option<u16>,
    pub perft: Option<u8>,
    pub infinite: bool,
    pub ponder: bool,
    pub search_moves: Vec<&'a str>,
    /// The first thing that was not understood.
    pub problem: Option<String>,
}

/// As the protocol asks, unknown words before a command are passed over.
pub fn parse(line: &str) -> Command<'_> {
    let (mut word, mut rest) = first_word(line);
    while !word.is_empty() {
        return match word.to_ascii_lowercase().as_str() {
            "uci" => Command::Uci,
            "isready" => Command::IsReady,
            "ucinewgame" => Command::NewGame,
            "setoption" => {
                let (name, value) = split_at_word(rest, "value");
                let (keyword, after) = first_word(name);
                let name = if keyword.eq_ignore_ascii_case("name") { after } else { name };
                Command::SetOption { name, value }
            }
            "position" => {
                let (start, moves) = split_at_word(rest, "moves");
                Command::Position { start, moves }
            }
            "go" => Command::Go(Box::new(Go::parse(rest))),
            "stop" => Command::Stop,
            "ponderhit" => Command::PonderHit,
            "quit" => Command::Quit,
            "debug" | "register" => Command::Ignored,
            _ => {
                (word, rest) = first_word(rest);
                continue;
            }
        };
    }
    Command::Unknown
}

/// The text before and after the first `keyword`, with the spaces inside each kept.
fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim_end(), after);
        }
        rest = after;
    }
    (text, "")
}

impl<'a> Go<'a> {
    fn parse(text: &'a str) -> Self {
        let mut go = Self::default();
        let mut words = text.split_whitespace().peekable();
        let mut listing = false;
        while let Some(word) = words.next() {
            let field = word.to_ascii_lowercase();
            if let Some(set) = Self::numeric_field(&field) {
                match words.next_if(|value| number(value).is_some()).and_then(number) {
                    Some(value) => set(&mut go, value),
                    None => go.complain(|| format!("`{field}` needs a number")),
                }
                listing = false;
                continue;
            }
            match field.as_str() {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => listing = true,
                _ if listing => go.search_moves.push(word),
                _ => go.complain(|| format!("`{}` is not a field of go", excerpt(word))),
            }
        }
        go
    }

    /// Casts from a float saturate, which is the clamping that the fields want.
    fn numeric_field(name: &str) -> Option<fn(&mut Self, f64)> {
        Some(match name {
            "wtime" => |go, ms| go.time[0] = Some(seconds(ms / 1e3)),
            "btime" => |go, ms| go.time[1] = Some(seconds(ms / 1e3)),
            "winc" => |go, ms| go.increment[0] = seconds(ms / 1e3),
            "binc" => |go, ms| go.increment[1] = seconds(ms / 1e3),
            "movestogo" => |go, moves| go.moves_to_go = Some(moves as u32).filter(|&n| n > 0),
            "movetime" => |go, ms| go.move_time = Some(seconds(ms / 1e3)),
            "depth" => |go, plies| go.depth = Some(plies as u8),
            "nodes" => |go, nodes| go.nodes = Some(nodes as u64),
            "mate" => |go, moves| go.mate = Some(moves as u16),
            "perft" => |go, plies| go.perft = Some(plies as u8),
            _ => return None,
        })
    }

    fn complain(&mut self, problem: impl FnOnce() -> String) {
        self.problem.get_or_insert_with(problem);
    }
}
