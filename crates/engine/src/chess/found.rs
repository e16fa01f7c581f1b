//! What a search finds, and who looks on meanwhile.

use std::{fmt, time::Duration};

use cellmate_link::chess::Score;
use shakmaty::Move;

use super::convert::move_to_text;

/// A principal variation. It has at least one move, each is legal, and it ends with the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub moves: Vec<Move>,
    pub score: Score,
    pub depth: u8,
    pub selective_depth: u8,
    /// False when the search stopped inside this iteration, so that the score is a lower bound.
    pub complete: bool,
}

impl fmt::Display for Line {
    /// The moves, as UCI and XBoard write them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self.moves.iter().map(|&m| move_to_text(m).to_string()).collect();
        f.write_str(&words.join(" "))
    }
}

/// What a search knows, so far or at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// Best first. At the end it is empty only when there is no legal move.
    pub lines: Vec<Line>,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Found {
    pub fn best(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The best line's score, for the side to move.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-3)) as u64
    }
}

/// What a watcher wants of a running search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Go,
    /// Search on the opponent's time: the wall-time limits wait.
    Ponder,
    Stop,
}

/// Looks on while a search runs.
pub trait Watcher {
    /// There are new lines.
    fn progress(&mut self, _found: &Found) {}

    /// The search has filled so many thousandths of the table. It comes before the lines.
    fn table_filled(&mut self, _permille: u16) {}

    /// Whether it wants [`root_move`](Self::root_move), which takes time on a board's cable.
    fn follows_root_moves(&self) -> bool {
        false
    }

    /// A long search has begun on this move, the so-manyth of its iteration.
    fn root_move(&mut self, _played: Move, _number: u16) {}

    /// Asked every few milliseconds.
    fn control(&mut self) -> Control {
        Control::Go
    }
}

impl Watcher for () {}
