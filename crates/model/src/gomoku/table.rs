//! The transposition table, and the keys that address it.

use cellmate_link::gomoku::Score;

const CHECK_BITS: u32 = 17;

/// What a stone adds to a position's key.
pub fn stone_key(index: usize, colour: usize) -> u32 {
    let mix = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    let bits = mix(mix(mix(2 * index as u32 + colour as u32 + 1)));
    bits ^ bits >> 16
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub best: Option<usize>,
    pub score: i16,
    /// Quarter plies.
    pub depth: i16,
    /// The true score is at least `score`.
    pub lower: bool,
    /// The true score is at most `score`.
    pub upper: bool,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    entry: Entry,
    check: u32,
    age: u8,
}

pub struct Table {
    slots: Vec<Slot>,
    age: u8,
}

/// A win is stored as plies from its node, and used as plies from the root.
fn further(score: i16, plies: i16) -> i16 {
    if score.abs() >= Score::WIN_BOUND { score - score.signum() * plies } else { score }
}

impl Table {
    pub fn new(bits: u8) -> Self {
        Self { slots: vec![Slot::default(); 1 << bits], age: 0 }
    }

    /// Lets the next search's entries replace any of the earlier ones.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) & 3;
    }

    pub fn probe(&self, key: u32, ply: u8) -> Option<Entry> {
        let Slot { entry, check, .. } = self.slots[self.address(key)];
        let found = (entry.lower || entry.upper) && check == key >> (32 - CHECK_BITS);
        found.then_some(Entry { score: further(entry.score, ply.into()), ..entry })
    }

    pub fn store(&mut self, key: u32, ply: u8, entry: Entry) {
        let (address, check) = (self.address(key), key >> (32 - CHECK_BITS));
        let slot = &mut self.slots[address];
        if slot.check == check || slot.age != self.age || entry.depth >= slot.entry.depth {
            let entry = Entry { score: further(entry.score, -i16::from(ply)), ..entry };
            *slot = Slot { entry, check, age: self.age };
        }
    }

    fn address(&self, key: u32) -> usize {
        key as usize & (self.slots.len() - 1)
    }
}
