//! The transposition table: one entry at each index.

use cellmate_link::chess::Score;

use super::picker::Hint;

const TAG_SHIFT: u32 = 18;

/// An entry of this search gives way only to one that is at most this much shallower.
const DEPTH_SLACK: i32 = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    tag: u32,
    score: i16,
    pub depth: u8,
    age: u8,
    pub hint: Hint,
    /// The score is at least, at most, or with both exactly the truth. With neither it is empty.
    pub at_least: bool,
    pub at_most: bool,
}

/// Mates are stored as seen from the entry's position, and used as seen from the root.
fn moved_mate(score: i32, plies: i32) -> i32 {
    if score.abs() >= Score::MATE_BOUND.into() { score + plies * score.signum() } else { score }
}

impl Entry {
    pub fn score(&self, ply: usize) -> i32 {
        moved_mate(self.score.into(), -(ply as i32))
    }
}

/// What a node learned.
pub struct Finding {
    pub score: i32,
    pub depth: i32,
    pub hint: Hint,
    pub at_least: bool,
    pub at_most: bool,
}

pub struct Table {
    entries: Vec<Entry>,
    age: u8,
}

impl Table {
    pub fn new(bits: u8) -> Self {
        Self { entries: vec![Entry::default(); 1 << bits], age: 0 }
    }

    pub fn clear(&mut self) {
        self.entries.fill(Entry::default());
        self.age = 0;
    }

    pub fn start_search(&mut self) {
        self.age = (self.age + 1) % 8;
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.entries.len() - 1)
    }

    /// The position's entry, and whether a node of this depth may overwrite the slot. The gateware
    /// settles that now, to spare a second read when the node ends.
    pub fn probe(&self, key: u64, depth: i32) -> (Option<Entry>, bool) {
        let entry = self.entries[self.index(key)];
        let hit = entry.tag == (key >> TAG_SHIFT) as u32 && (entry.at_least || entry.at_most);
        let yields = hit || entry.age != self.age || i32::from(entry.depth) <= depth + DEPTH_SLACK;
        (hit.then_some(entry), yields)
    }

    pub fn store(&mut self, key: u64, ply: usize, finding: &Finding) {
        let index = self.index(key);
        self.entries[index] = Entry {
            tag: (key >> TAG_SHIFT) as u32,
            score: moved_mate(finding.score, ply as i32) as i16,
            depth: finding.depth as u8,
            age: self.age,
            hint: finding.hint,
            at_least: finding.at_least,
            at_most: finding.at_most,
        };
    }
}
