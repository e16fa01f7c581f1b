//! How deeply a child is searched: extensions, late-move reductions, and the null move's.

use cellmate_link::chess::{Knob, Tunable};

use super::{
    node::{Node, Verdict},
    picker::Tier,
    registers::Registers,
};

/// Sixteen times the natural logarithm, rounded; 0 for 0.
pub const LOG_TABLE: [u8; 64] = [
    0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50,
    51, 52, 52, 53, 53, 54, 54, 55, 55, 56, 56, 57, 57, 58, 58, 59, 59, 59, 60, 60, 61, 61, 61, 62,
    62, 62, 63, 63, 63, 64, 64, 64, 64, 65, 65, 65, 66, 66, 66, 66,
];

impl Node {
    /// The depth left after passing.
    pub fn pass_depth(&self, registers: &Registers) -> i32 {
        let reduction = ((registers[Tunable::NullMoveReduction] + self.depth) >> 2).max(1)
            + ((self.evaluation - self.beta) >> 7).min(3);
        (self.depth - reduction).max(0)
    }

    /// The depth that a move deserves.
    pub fn full_depth(&self, registers: &Registers, tier: Tier, checks: bool) -> i32 {
        // Check extension, unless the checking piece is simply lost; and singular extension.
        let extended = checks
            && registers[Knob::SKIP_CHECK_EXTENSION] == 0
            && self.depth > 0
            && tier != Tier::Losing
            || self.verdict == Some(Verdict::Singular) && tier == Tier::Table;
        self.depth - i32::from(!extended)
    }

    /// Late-move reductions: the plies by which a move's first try falls short of its full depth.
    pub fn reduction(&self, registers: &Registers, tier: Tier, checks: bool, history: i32) -> i32 {
        if self.depth < 3 || self.moves < 2 || tier < Tier::Hinted {
            return 0;
        }
        let log = |value: i32| i32::from(LOG_TABLE[value.min(63) as usize]);
        let when = |condition: bool, tunable: Tunable| i32::from(condition) * registers[tunable];
        let growth = (log(self.depth) * log(self.moves)) >> 4;
        let sixteenths = registers[Tunable::ReductionBase]
            + ((growth * registers[Tunable::ReductionScale]) >> 6)
            - when(self.principal, Tunable::ReductionPrincipal)
            + when(!self.improving, Tunable::ReductionWorsening)
            + i32::from(self.cut_node) * registers[Knob::REDUCTION_CUT_NODE]
            - when(tier < Tier::QuietBest || checks, Tunable::ReductionTactical)
            - (((history >> 7) * registers[Tunable::ReductionHistory]) >> 4);
        (sixteenths >> 4).max(0)
    }
}
