//! An entry of the table, in the 54 bits of the gateware's `table_entry_t`.

use cellmate_link::chess::Score;

use crate::chess::picker::Hint;

const AT_MOST: u64 = 1;
const AT_LEAST: u64 = 2;
const DEPTH: u32 = 2;
const SCORE: u32 = 8;
const HINT: u32 = 23;
const AGE: u32 = 33;
const TAG: u32 = 36;
pub const ENTRY_BITS: u32 = 54;

/// What a node learned.
pub struct Finding {
    pub score: i32,
    pub depth: i32,
    pub hint: Hint,
    /// The score is at least, at most, or with both exactly the truth.
    pub at_least: bool,
    pub at_most: bool,
}

/// With neither bound it is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry(pub u64);

/// Mates are stored as seen from the entry's position, and used as seen from the root.
fn moved_mate(score: i32, plies: i32) -> i32 {
    if score.abs() >= Score::MATE_BOUND.into() { score + plies * score.signum() } else { score }
}

impl Entry {
    /// It has no tag yet.
    pub fn new(finding: &Finding, ply: usize, age: u8) -> Self {
        let Hint { role, to, lowest_first } = finding.hint;
        let hint = u64::from(lowest_first) << 9 | u64::from(role) << 6 | u64::from(to);
        let score = moved_mate(finding.score, ply as i32) as u64 & 0x7fff;
        let bounds = u64::from(finding.at_least) << 1 | u64::from(finding.at_most);
        let depth = finding.depth as u64;
        Self(u64::from(age) << AGE | hint << HINT | score << SCORE | depth << DEPTH | bounds)
    }

    pub fn tagged(self, tag: u32) -> Self {
        Self(self.0 | u64::from(tag) << TAG)
    }

    pub fn is_empty(self) -> bool {
        self.0 & (AT_LEAST | AT_MOST) == 0
    }

    pub fn is_of(self, tag: u32) -> bool {
        self.0 >> TAG == tag.into() && !self.is_empty()
    }

    pub fn age(self) -> u8 {
        (self.0 >> AGE) as u8 & 7
    }

    pub fn depth(self) -> i32 {
        (self.0 >> DEPTH) as i32 & 63
    }

    pub fn hint(self) -> Hint {
        let bits = self.0 >> HINT;
        Hint { role: (bits >> 6) as u8 & 7, to: bits as u8 & 63, lowest_first: bits >> 9 & 1 != 0 }
    }

    pub fn score(self, ply: usize) -> i32 {
        moved_mate(((self.0 >> SCORE << 1) as i16 >> 1).into(), -(ply as i32))
    }

    pub fn is_at_least(self) -> bool {
        self.0 & AT_LEAST != 0
    }

    /// Whether the score is a bound that settles a null window below `beta`.
    pub fn settles(self, score: i32, beta: i32) -> bool {
        self.0 & if score >= beta { AT_LEAST } else { AT_MOST } != 0
    }
}
