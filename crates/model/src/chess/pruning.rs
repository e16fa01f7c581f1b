//! Which nodes and moves the search skips, and which it searches less deeply.

use cellmate_link::chess::{Knob, Score, Tunable};

use super::{node::Node, picker::Tier, registers::Registers};

const MATE_BOUND: i32 = Score::MATE_BOUND as i32;

/// Quiescence stands pat at this depth, which bounds the work in even the wildest position.
const QUIESCENCE_FLOOR: i32 = -8;

/// What quiescence hopes to win by taking a queen or promoting, or a rook, a minor piece or a pawn.
pub const VICTIM_VALUES: [i32; 4] = [1600, 600, 400, 130];

/// Sixteen times the natural logarithm, rounded; 0 for 0.
pub const LOG_TABLE: [u8; 64] = [
    0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50,
    51, 52, 52, 53, 53, 54, 54, 55, 55, 56, 56, 57, 57, 58, 58, 59, 59, 59, 60, 60, 61, 61, 61, 62,
    62, 62, 63, 63, 63, 64, 64, 64, 64, 65, 65, 65, 66, 66, 66, 66,
];

impl Node {
    /// Internal iterative reduction.
    pub fn lacks_hint_at_depth(&self, registers: &Registers) -> bool {
        let least = registers[Tunable::MissingHintDepth];
        least != 0 && self.depth >= least.max(2) && self.hint.role == 0 && self.ply > 0
    }

    fn may_be_pruned(&self, registers: &Registers) -> bool {
        let doubted = self.doubted && registers[Knob::HEED_TABLE] != 0;
        !doubted && !self.principal && !self.in_check && !self.cornered && self.beta > -MATE_BOUND
    }

    /// Reverse futility: the score of a node that is far above beta.
    pub fn reverse_futility(&self, registers: &Registers) -> Option<i32> {
        let plies = self.depth - i32::from(self.improving);
        let is_far = self.may_be_pruned(registers)
            && (1..=registers[Tunable::ReverseFutilityDepth]).contains(&self.depth)
            && self.evaluation >= self.beta + registers[Tunable::ReverseFutilityMargin] * plies;
        is_far.then_some((self.evaluation + self.beta) >> 1)
    }

    /// Null move: the depth left after passing, if that is worth a try.
    pub fn null_move_depth(&self, registers: &Registers) -> Option<i32> {
        let least = registers[Tunable::NullMoveDepth];
        let tries = self.may_be_pruned(registers)
            && !self.trial
            && least != 0
            && self.depth >= least
            && self.evaluation >= self.beta
            && self.previous.role != 0;
        let reduction = ((registers[Tunable::NullMoveReduction] + self.depth) >> 2).max(1)
            + ((self.evaluation - self.beta) >> 7).min(3);
        tries.then_some((self.depth - reduction).max(0))
    }

    /// Whether the moves from this tier on are all skipped. Tiers only get worse, so pruning a
    /// move ends its node and never costs a cycle.
    pub fn prunes(&self, registers: &Registers, tier: Tier) -> bool {
        if self.best <= -MATE_BOUND || self.ply == 0 {
            false
        } else if self.depth <= 0 {
            self.quiescence_prunes(registers, tier)
        } else {
            !self.in_check && tier >= Tier::QuietBest && self.prunes_quiet(registers)
        }
    }

    fn quiescence_prunes(&self, registers: &Registers, tier: Tier) -> bool {
        // No quiet moves, and no captures that the attack planes show to lose.
        if tier >= Tier::Hinted || self.depth <= QUIESCENCE_FLOOR {
            return true;
        }
        // Delta pruning.
        let hope =
            VICTIM_VALUES[(tier as usize).saturating_sub(1)] + registers[Tunable::DeltaMargin];
        let enough = self.moves > 0 && self.moves >= registers[Tunable::QuiescenceMoves];
        enough || !self.in_check && self.evaluation + hope <= self.alpha
    }

    fn prunes_quiet(&self, registers: &Registers) -> bool {
        let depth = self.depth;
        // Late-move pruning.
        let late = (registers[Tunable::LateMoveBase] + depth * depth) >> i32::from(!self.improving);
        // Futility.
        let hope = registers[Tunable::FutilityBase] + registers[Tunable::FutilityMargin] * depth;
        depth <= registers[Tunable::LateMoveDepth] && self.moves >= late
            || depth <= registers[Tunable::FutilityDepth] && self.evaluation + hope <= self.alpha
    }

    /// Late-move reductions: the depth at which a move is first tried, given its full depth.
    pub fn reduced_depth(&self, registers: &Registers, late: &LateMove, full: i32) -> i32 {
        if self.depth < 3 || self.moves < 2 || late.tier < Tier::Hinted {
            return full;
        }
        let log = |value: i32| i32::from(LOG_TABLE[value.min(63) as usize]);
        let when = |condition: bool, tunable: Tunable| i32::from(condition) * registers[tunable];
        let growth = (log(self.depth) * log(self.moves)) >> 4;
        let sixteenths = registers[Tunable::ReductionBase]
            + ((growth * registers[Tunable::ReductionScale]) >> 6)
            - when(self.principal, Tunable::ReductionPrincipal)
            + when(!self.improving, Tunable::ReductionWorsening)
            + i32::from(self.cut_node) * registers[Knob::REDUCTION_CUT_NODE]
            - when(late.tier < Tier::QuietBest || late.checks, Tunable::ReductionTactical)
            - (((late.history >> 7) * registers[Tunable::ReductionHistory]) >> 4);
        (full - (sixteenths >> 4).max(0)).max(1)
    }
}

/// What bears on a move's reduction.
pub struct LateMove {
    pub tier: Tier,
    pub checks: bool,
    pub history: i32,
}
