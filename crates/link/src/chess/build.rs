//! How a chess core was built, as its [`Identity`](crate::Identity) tells.

/// The sizes of what a chess core holds on the chip. The model can mirror any build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Configuration {
    /// The table on the chip has two to this power entries.
    pub table_bits: u8,
    /// The network's hidden neurons for each perspective.
    pub network_width: u16,
}

impl Configuration {
    /// The engine build, which is also what the simulation runs.
    pub const ENGINE: Self = Self { table_bits: 13, network_width: 128 };

    /// The form in [`Identity`](crate::Identity).
    pub const fn to_bits(self) -> u64 {
        self.table_bits as u64 | (self.network_width as u64) << 8
    }

    pub const fn from_bits(bits: u64) -> Self {
        Self { table_bits: bits as u8, network_width: (bits >> 8) as u16 }
    }
}

/// A chess core and the memory behind it. A core of link version 1 has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Build {
    pub configuration: Configuration,
    /// The memory holds two to this power entries of the table, or with 0 there is none.
    pub memory_bits: u8,
    /// The board has a memory that failed its test, and so goes without.
    pub memory_failed: bool,
    /// The core is software, and on request takes a memory of up to [`Self::MAX_GROWN_BITS`].
    pub memory_grows: bool,
    /// The most searches that can run at once. A core before link version 4 has one.
    pub searches: u8,
}

impl Build {
    /// The most entries that a core can use, as a power of two.
    pub const MAX_MEMORY_BITS: u8 = 22;

    /// The most entries of a memory that grows, as a power of two.
    pub const MAX_GROWN_BITS: u8 = 31;

    /// The least that a memory may hold.
    pub const MIN_MEMORY_BITS: u8 = 12;

    /// A megabyte holds two to this power entries.
    pub const MEGABYTE_BITS: u8 = 17;

    /// The most searches that a core can have.
    pub const MAX_SEARCHES: u8 = 8;

    /// The ULX3S's engine build, which is also what the simulation runs.
    pub const ENGINE: Self =
        Self { searches: 4, ..Self::new(Configuration::ENGINE, Self::MAX_MEMORY_BITS) };

    /// A core with one search.
    pub const fn new(configuration: Configuration, memory_bits: u8) -> Self {
        Self { configuration, memory_bits, memory_failed: false, memory_grows: false, searches: 1 }
    }

    /// The form in [`Identity`](crate::Identity).
    pub const fn to_bits(self) -> u64 {
        self.configuration.to_bits()
            | (self.memory_bits as u64) << 24
            | (self.memory_failed as u64) << 29
            | (self.memory_grows as u64) << 30
            | (self.searches.saturating_sub(1) as u64) << 32
    }

    pub const fn from_bits(bits: u64) -> Self {
        Self {
            configuration: Configuration::from_bits(bits),
            memory_bits: (bits >> 24) as u8 & 31,
            memory_failed: bits >> 29 & 1 != 0,
            memory_grows: bits >> 30 & 1 != 0,
            searches: (bits >> 32) as u8 % Self::MAX_SEARCHES + 1,
        }
    }
}
