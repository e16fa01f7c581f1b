//! The chess core's registers: limits, and the search's tunable constants.

use crate::codes;

codes! {
    /// Limits and settings. They hold until they are written again or the core is reset.
    Register {
        /// A search stops on entering this node; 0 for no limit. 48 bits.
        NodeLimit = 0,
        /// No iteration starts after this many nodes; 0 for no limit. 48 bits.
        SoftNodeLimit = 1,
        /// A search stops at the first node after this many cycles; 0 for no limit. 48 bits.
        CycleLimit = 2,
        /// The cycles that the last search took. Read only; the model gives an estimate.
        Cycles = 3,
        /// 0 to [`MAX_SKILL`](super::MAX_SKILL), which is the default.
        Skill = 4,
        /// Seeds the chance in the levels below full strength. 32 bits.
        Seed = 5,
    }
}

impl Register {
    pub const fn address(self) -> u16 {
        self as u16
    }
}

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $index:literal, $default:literal, $bits:literal;)+) => {
        codes! {
            /// A constant of the search that the host can change with no new synthesis.
            Tunable {
                $($(#[$doc])* $name = $index,)+
            }
        }

        impl Tunable {
            /// The value after a reset.
            pub const fn default_value(self) -> u16 {
                match self {
                    $(Self::$name => $default,)+
                }
            }

            /// The register's width. It is unsigned.
            pub const fn bits(self) -> u32 {
                match self {
                    $(Self::$name => $bits,)+
                }
            }
        }
    };
}

// Name = index, default, width in bits. Margins are centipawns. A depth of 0 turns a technique off.
tunables! {
    /// The bonus for having the move.
    Tempo = 0, 14, 6;
    /// Half the width of an iteration's first window; 0 turns aspiration off.
    AspirationWindow = 1, 30, 8;
}

impl Tunable {
    /// The address of the first tunable.
    pub const BASE_ADDRESS: u16 = 0x40;

    pub const fn address(self) -> u16 {
        Self::BASE_ADDRESS + self as u16
    }

    /// The largest value that the core accepts.
    pub const fn max_value(self) -> u16 {
        ((1u32 << self.bits()) - 1) as u16
    }
}
