//! A game and its annotations.

use shakmaty::{Chess, Move, Outcome, Position};

use super::words;
use crate::notation;

/// One game. Its `Display` is PGN, ended by a blank line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Names and values, in order. Writing keeps `Result` and `FEN` true to the fields below.
    pub tags: Vec<(String, String)>,
    pub start: Chess,
    pub main: Variation,
    pub outcome: Outcome,
}

/// A sequence of legal moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// The comments before the first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
    /// The comments after the closing bracket.
    pub afterword: Vec<String>,
}

/// One side's move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ply {
    /// `None` is a null move.
    pub played: Option<Move>,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub nags: Vec<u8>,
    pub comments: Vec<String>,
    /// What could have been played in this move's place.
    pub variations: Vec<Variation>,
}

impl Game {
    /// An unfinished game whose seven required tags are unknown.
    pub fn new(start: Chess, moves: impl IntoIterator<Item = Move>) -> Self {
        let roster = ["Event", "Site", "Date", "Round", "White", "Black", "Result"].map(|name| {
            let unknown = match name {
                "Date" => "????.??.??",
                "Result" => "*",
                _ => "?",
            };
            (name.to_owned(), unknown.to_owned())
        });
        Self { tags: roster.into(), start, main: Variation::new(moves), outcome: Outcome::Unknown }
    }

    /// A tag's value; its name may be in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
    }

    /// Changes a tag, or adds it at the end.
    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        match self.tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
            Some(tag) => *tag = (name.to_owned(), value.to_string()),
            None => self.tags.push((name.to_owned(), value.to_string())),
        }
    }

    /// Whether the game has a result, be it one that PGN has no mark for, such as `0-0`.
    pub fn has_ended(&self) -> bool {
        self.outcome.is_known() || self.irregular_result().is_some()
    }

    pub(super) fn irregular_result(&self) -> Option<&str> {
        self.tag("Result").filter(|tag| words::is_irregular_result(tag))
    }

    /// The main line's moves, up to any null move.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.main.plies.iter().map_while(|ply| ply.played)
    }
}

impl Variation {
    pub fn new(moves: impl IntoIterator<Item = Move>) -> Self {
        Self { plies: moves.into_iter().map(Ply::new).collect(), ..Self::default() }
    }
}

impl Ply {
    pub fn new(played: Move) -> Self {
        Self { played: Some(played), ..Self::default() }
    }

    /// The position that this move leads to. The move must be legal in `before`.
    pub fn after(&self, before: &Chess) -> Chess {
        let mut position = before.clone();
        match self.played {
            Some(played) => position.play_unchecked(played),
            None => position = notation::after_null_move(before).unwrap_or(position),
        }
        position
    }
}
