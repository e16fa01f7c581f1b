//! The table's second level.
//!
//! An entry counts only in the epoch that wrote it, and clearing the table starts the next. Each new
//! epoch also scrubs its own 1,024th of the memory, so an entry is gone before its epoch comes again.

use cellmate_link::chess::Build;

use super::{
    keys::EXTENDED_BITS,
    table::entry::{ENTRY_BITS, Entry},
};

const EPOCHS: u64 = 1 << (u64::BITS - ENTRY_BITS);

/// An epoch scrubs runs of this many neighbours.
const RUN: usize = 4;

pub struct TableMemory {
    words: Vec<u64>,
    mask: usize,
    epoch: u64,
}

fn tag(key: u64) -> u32 {
    ((key % (1 << EXTENDED_BITS)) >> Build::MAX_MEMORY_BITS) as u32
}

/// The key's bits on either side of the tag.
fn index(key: u64) -> usize {
    let (low, high) = (key % (1 << Build::MAX_MEMORY_BITS), key >> EXTENDED_BITS);
    (high << Build::MAX_MEMORY_BITS | low) as usize
}

impl TableMemory {
    pub fn new(bits: u8) -> Self {
        Self { words: vec![0; 1 << bits], mask: 0, epoch: 0 }
    }

    /// Has two to this power entries from now on. A change of size empties it.
    pub fn resize(&mut self, bits: u8) {
        if self.words.len() != 1 << bits {
            self.words = vec![0; 1 << bits];
        }
    }

    /// Uses at most two to this power entries. Returns whether any are left.
    pub fn limit(&mut self, bits: u8) -> bool {
        self.mask = self.words.len().min(1 << bits) - 1;
        self.mask != 0
    }

    pub fn new_epoch(&mut self) {
        self.epoch = (self.epoch + 1) % EPOCHS;
        let runs = self.words.chunks_exact_mut(RUN);
        // Pages that were never written stay untouched, and so take none of the computer's memory.
        for run in runs.skip(self.epoch as usize).step_by(EPOCHS as usize) {
            run.iter_mut().filter(|word| **word != 0).for_each(|word| *word = 0);
        }
    }

    /// What lies in a key's place, and whether it is that key's. An entry of another epoch is empty.
    pub fn read(&self, key: u64) -> (Entry, bool) {
        let word = self.words[index(key) & self.mask] ^ self.epoch << ENTRY_BITS;
        let entry = if word >> ENTRY_BITS == 0 { Entry(word) } else { Entry::default() };
        (entry, entry.is_of(tag(key)))
    }

    pub fn write(&mut self, key: u64, entry: Entry) {
        self.words[index(key) & self.mask] = self.epoch << ENTRY_BITS | entry.tagged(tag(key)).0;
    }
}
