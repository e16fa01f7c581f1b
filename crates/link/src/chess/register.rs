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

/// The register that limits the memory in use to two to this power entries; 0 for none. It starts
/// at [`Build::MAX_MEMORY_BITS`](super::Build::MAX_MEMORY_BITS). From link version 2.
pub const MEMORY_BITS_ADDRESS: u16 = 6;

/// The register that tells who could mate by some series of moves, as far as the material shows:
/// bit 0 for White, and 1 for Black. It settles a fallen flag. Read only; from link version 3.
pub const CAN_MATE_ADDRESS: u16 = 7;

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
    AspirationWindow = 1, 14, 8;
    /// From this depth, a node with no move from the table loses a ply.
    MissingHintDepth = 2, 4, 4;
    /// Up to this depth, a node far above beta returns at once.
    ReverseFutilityDepth = 3, 7, 3;
    /// How far, for each ply.
    ReverseFutilityMargin = 4, 85, 8;
    /// From this depth, a node at or above beta first tries to pass.
    NullMoveDepth = 5, 2, 3;
    /// What passing takes off the depth, in quarter plies, besides a quarter of the depth.
    NullMoveReduction = 6, 13, 5;
    /// Up to this depth, late quiet moves are pruned.
    LateMoveDepth = 7, 7, 3;
    /// Late is after this many moves plus the depth's square; half of that when not improving.
    LateMoveBase = 8, 6, 4;
    /// Up to this depth, quiet moves are pruned far below alpha.
    FutilityDepth = 9, 6, 3;
    /// How far, at depth 0.
    FutilityBase = 10, 55, 8;
    /// How much farther for each ply.
    FutilityMargin = 11, 72, 8;
    /// Above this depth, losing captures come before the quiet moves.
    LosingCaptureDepth = 12, 3, 3;
    /// Quiescence prunes a capture that leaves it this far below alpha.
    DeltaMargin = 13, 165, 9;
    /// Quiescence tries at most this many captures, and at least one.
    QuiescenceMoves = 14, 2, 3;
    /// The least late-move reduction, in sixteenths of a ply.
    ReductionBase = 15, 10, 6;
    /// Its growth with ln(depth) ln(moves), in sixty-fourths.
    ReductionScale = 16, 26, 6;
    /// Sixteenths less on the principal variation.
    ReductionPrincipal = 17, 20, 6;
    /// Sixteenths more when the evaluation is not improving.
    ReductionWorsening = 18, 4, 6;
    /// Sixteenths less for killers, counter moves, captures and checks.
    ReductionTactical = 19, 13, 6;
    /// Sixteenths less for the best history, and more for the worst.
    ReductionHistory = 20, 28, 6;
    /// How fast a quiet move's history rises when it is good, in 1024ths for each ply.
    HistoryBonus = 21, 46, 6;
    /// How fast it falls when it is not.
    HistoryMalus = 22, 4, 6;
    /// History runs from -2048 to 2047. Below minus this, a move is in the last class.
    HistoryPoor = 23, 380, 11;
    /// From this, it is in the second class.
    HistoryGood = 24, 96, 11;
    /// From this, it is in the first.
    HistoryBest = 25, 740, 11;
    /// 1 puts the moves of a threatened piece's role among the best quiet moves.
    EscapesFirst = 26, 1, 1;
    /// 1 tries an officer's checks before the quiet moves, so that they are never pruned.
    ChecksFirst = 27, 1, 1;
    /// 1 forbids reverse futility and passing while attacks leave our king no move.
    GuardCorneredKing = 28, 1, 1;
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
