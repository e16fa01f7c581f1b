//! Every tunable of the search. [`Tunable`] is closed, so those of later link versions stand here.

use super::Tunable;

/// A constant of the search that the host can change with no new synthesis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Knob(u8);

struct Later {
    name: &'static str,
    default: u16,
    bits: u32,
}

/// Their addresses follow the last [`Tunable`]'s, so add only at the end.
const LATER: [Later; 10] = [
    Later { name: "MemoryDepth", default: 2, bits: 3 },
    Later { name: "MemoryBlindDepth", default: 3, bits: 4 },
    Later { name: "SingularDepth", default: 6, bits: 4 },
    Later { name: "SingularMargin", default: 8, bits: 5 },
    Later { name: "ReductionCutNode", default: 16, bits: 6 },
    Later { name: "HeedTable", default: 1, bits: 1 },
    Later { name: "SkipCheckExtension", default: 1, bits: 1 },
    Later { name: "CorrectionLimit", default: 50, bits: 7 },
    Later { name: "Searches", default: 1, bits: 4 },
    Later { name: "MemoryParentDepth", default: 3, bits: 3 },
];

const FIRST_LATER: usize = Tunable::ALL.len();

impl Knob {
    /// From this depth, a node's entry also goes to the memory; 0 keeps all on the chip.
    pub const MEMORY_DEPTH: Self = Self(FIRST_LATER as u8);

    /// Up to this depth, a node whose parent had no entry does not wait for the memory's.
    pub const MEMORY_BLIND_DEPTH: Self = Self(FIRST_LATER as u8 + 1);

    /// From this depth, the table's move is extended if no other comes near its score; 0 for never.
    pub const SINGULAR_DEPTH: Self = Self(FIRST_LATER as u8 + 2);

    /// How near, in quarters of a centipawn for each ply.
    pub const SINGULAR_MARGIN: Self = Self(FIRST_LATER as u8 + 3);

    /// Sixteenths of a ply more reduction in a node that is expected to cut off.
    pub const REDUCTION_CUT_NODE: Self = Self(FIRST_LATER as u8 + 4);

    /// 1 forbids reverse futility and passing where the table's score is at most something below beta.
    pub const HEED_TABLE: Self = Self(FIRST_LATER as u8 + 5);

    /// 1 searches a check no deeper than another move.
    pub const SKIP_CHECK_EXTENSION: Self = Self(FIRST_LATER as u8 + 6);

    /// The most centipawns that each of correction history's three tables adds to an evaluation.
    pub const CORRECTION_LIMIT: Self = Self(FIRST_LATER as u8 + 7);

    /// How many searches run at once: at least one, and at most [the build's](super::Build::searches).
    pub const SEARCHES: Self = Self(FIRST_LATER as u8 + 8);

    /// A parent's entry counts for [`MEMORY_BLIND_DEPTH`](Self::MEMORY_BLIND_DEPTH) only from this depth.
    /// A shallower search has left none of its children in the memory.
    pub const MEMORY_PARENT_DEPTH: Self = Self(FIRST_LATER as u8 + 9);

    pub const COUNT: usize = FIRST_LATER + LATER.len();

    /// Every one, in the order of their addresses.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn at(address: u16) -> Option<Self> {
        Self::all().nth(address.checked_sub(Tunable::BASE_ADDRESS)?.into())
    }

    /// Its place in [`all`](Self::all).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// `None` for one that a core of link version 1 lacks.
    pub const fn tunable(self) -> Option<Tunable> {
        Tunable::from_code(self.0)
    }

    fn later(self) -> &'static Later {
        &LATER[self.index() - FIRST_LATER]
    }

    pub fn name(self) -> &'static str {
        self.tunable().map_or_else(|| self.later().name, Tunable::name)
    }

    pub const fn address(self) -> u16 {
        Tunable::BASE_ADDRESS + self.0 as u16
    }

    /// The value after a reset.
    pub fn default_value(self) -> u16 {
        self.tunable().map_or_else(|| self.later().default, Tunable::default_value)
    }

    /// The largest value that the core accepts.
    pub fn max_value(self) -> u16 {
        let bits = self.tunable().map_or_else(|| self.later().bits, Tunable::bits);
        ((1u32 << bits) - 1) as u16
    }
}

impl From<Tunable> for Knob {
    fn from(tunable: Tunable) -> Self {
        Self(tunable as u8)
    }
}
