//! The transposition table. Every node reads its entry on the chip. With a memory behind it, that
//! holds just the latest entries, and a node that is deep enough and finds too little there asks
//! the memory.

pub(super) mod entry;

use cellmate_link::chess::{Build, Knob};

use super::{
    keys::KEY_MASK,
    registers::Registers,
    table::entry::{Entry, Finding},
    table_memory::TableMemory,
};

const TAG_SHIFT: u32 = 18;

/// An entry of this search gives way only to one that is at most this much shallower.
const DEPTH_SLACK: i32 = 3;

/// The gateware's counter of filled entries has this many bits.
const FILL_BITS: u32 = 24;

/// Where a node's entry goes. The gateware settles that on entering, to spare a second read when
/// the node ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    on_chip: bool,
    in_memory: bool,
    /// It fills a place in the largest level that this search has not yet used.
    fills: bool,
    /// The position had an entry, from a search that may have left its children in the memory.
    known: bool,
    /// The memory is still to be asked.
    pub asks: bool,
}

impl Slot {
    /// The root has no entry, but its children may.
    pub const ROOT: Self =
        Self { on_chip: false, in_memory: false, fills: false, known: true, asks: false };
}

/// What lies in a key's place in the memory.
#[derive(Clone, Copy, Default)]
pub struct Answer {
    entry: Entry,
    /// It is that key's.
    hit: bool,
}

/// An entry on its way into the table.
pub struct Store {
    slot: Slot,
    key: u64,
    entry: Entry,
}

pub struct Table {
    entries: Vec<Entry>,
    memory: TableMemory,
    build: Build,
    age: u8,
    /// `None` while the memory is not used.
    memory_depth: Option<i32>,
    blind_depth: i32,
    parent_depth: i32,
    filled: u32,
}

fn tag(key: u64) -> u32 {
    ((key & KEY_MASK) >> TAG_SHIFT) as u32
}

impl Table {
    pub fn new(build: Build) -> Self {
        Self {
            entries: vec![Entry::default(); 1 << build.configuration.table_bits],
            memory: TableMemory::new(build.memory_bits),
            build,
            age: 0,
            memory_depth: None,
            blind_depth: 0,
            parent_depth: 0,
            filled: 0,
        }
    }

    pub fn clear(&mut self) {
        self.entries.fill(Entry::default());
        self.memory.new_epoch();
        self.age = 0;
    }

    pub fn start_search(&mut self, registers: &Registers) {
        self.age = (self.age + 1) % 8;
        self.filled = 0;
        if self.build.memory_grows {
            self.memory.resize(registers.memory_bits.max(self.build.memory_bits));
        }
        let present = self.memory.limit(registers.memory_bits);
        self.memory_depth = Some(registers[Knob::MEMORY_DEPTH]).filter(|&d| present && d != 0);
        self.blind_depth = registers[Knob::MEMORY_BLIND_DEPTH];
        self.parent_depth = registers[Knob::MEMORY_PARENT_DEPTH];
    }

    /// The entries that this search has filled in the largest level.
    pub fn filled(&self) -> u32 {
        self.filled % (1 << FILL_BITS)
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.entries.len() - 1)
    }

    fn is_current(&self, entry: Entry) -> bool {
        !entry.is_empty() && entry.age() == self.age
    }

    fn yields(&self, entry: Entry, depth: i32) -> bool {
        !self.is_current(entry) || entry.depth() <= depth + DEPTH_SLACK
    }

    /// The position's entry: the memory's, if it has answered with one, or else the chip's. Keys have
    /// their extensions.
    #[inline]
    pub fn probe(
        &self,
        key: u64,
        depth: i32,
        parent: Slot,
        answer: Option<Answer>,
    ) -> (Option<Entry>, Slot) {
        let entry = self.entries[self.index(key)];
        let fetched = answer.filter(|answer| answer.hit).map(|answer| answer.entry);
        let found = fetched.or(entry.is_of(tag(key)).then_some(entry));
        let is_from = |least: i32| found.is_some_and(|found| found.depth() >= least);
        let slot = Slot { on_chip: true, known: is_from(self.parent_depth), ..Slot::default() };
        let slot = match (self.memory_depth, answer) {
            (_, Some(Answer { entry, hit })) => Slot {
                in_memory: hit || self.yields(entry, depth),
                fills: !self.is_current(entry),
                ..slot
            },
            (None, _) => Slot {
                on_chip: found.is_some() || self.yields(entry, depth),
                fills: !self.is_current(entry),
                ..slot
            },
            (Some(least), _) if depth < least => slot,
            (Some(least), _) => {
                // Such an entry went to the memory too, which therefore has little that is newer.
                let suffices = is_from(least);
                let asks = !suffices && (parent.known || depth > self.blind_depth);
                Slot { in_memory: true, fills: !(suffices && self.is_current(entry)), asks, ..slot }
            }
        };
        (found, slot)
    }

    pub fn fetch(&self, key: u64) -> Answer {
        let (entry, hit) = self.memory.read(key);
        Answer { entry, hit }
    }

    pub fn prepare(&self, slot: Slot, key: u64, ply: usize, finding: &Finding) -> Store {
        Store { slot, key, entry: Entry::new(finding, ply, self.age) }
    }

    pub fn store(&mut self, &Store { slot, key, entry }: &Store) {
        if slot.on_chip {
            let index = self.index(key);
            self.entries[index] = entry.tagged(tag(key));
        }
        if slot.in_memory {
            self.memory.write(key, entry);
        }
        self.filled = self.filled.wrapping_add(slot.fills.into());
    }
}
