//! Which nodes and moves the search skips.

use cellmate_link::chess::{Knob, Tunable};

use super::{
    node::{MATE_BOUND, Node},
    picker::Tier,
    registers::Registers,
};

/// Quiescence stands pat at this depth, which bounds the work in even the wildest position.
const QUIESCENCE_FLOOR: i32 = -8;

/// What quiescence hopes to win by taking a queen or promoting, or a rook, a minor piece or a pawn.
pub const VICTIM_VALUES: [i32; 4] = [1600, 600, 400, 130];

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

    /// Whether a null move is worth a try.
    pub fn passes(&self, registers: &Registers) -> bool {
        let least = registers[Tunable::NullMoveDepth];
        self.may_be_pruned(registers)
            && least != 0
            && self.depth >= least
            && self.evaluation >= self.beta
            && self.previous.role != 0
    }

    /// Whether the moves from this tier on are all skipped. Tiers only get worse, so pruning a
    /// move ends its node. A node that may still be mated prunes nothing.
    pub fn prunes(&self, registers: &Registers, tier: Tier) -> bool {
        self.best > -MATE_BOUND && self.skips(registers, self.moves, tier)
    }

    /// The same after so many moves, whatever they scored.
    pub fn skips(&self, registers: &Registers, moves: i32, tier: Tier) -> bool {
        if self.ply == 0 {
            false
        } else if self.depth <= 0 {
            self.quiescence_skips(registers, moves, tier)
        } else {
            !self.in_check && tier >= Tier::QuietBest && self.skips_quiet(registers, moves)
        }
    }

    fn quiescence_skips(&self, registers: &Registers, moves: i32, tier: Tier) -> bool {
        // No quiet moves, and no captures that the attack planes show to lose.
        if tier >= Tier::Hinted || self.depth <= QUIESCENCE_FLOOR {
            return true;
        }
        // Delta pruning.
        let hope =
            VICTIM_VALUES[(tier as usize).saturating_sub(1)] + registers[Tunable::DeltaMargin];
        let enough = moves > 0 && moves >= registers[Tunable::QuiescenceMoves];
        enough || !self.in_check && self.evaluation + hope <= self.alpha
    }

    fn skips_quiet(&self, registers: &Registers, moves: i32) -> bool {
        let depth = self.depth;
        // Late-move pruning.
        let late = (registers[Tunable::LateMoveBase] + depth * depth) >> i32::from(!self.improving);
        // Futility.
        let hope = registers[Tunable::FutilityBase] + registers[Tunable::FutilityMargin] * depth;
        depth <= registers[Tunable::LateMoveDepth] && moves >= late
            || depth <= registers[Tunable::FutilityDepth] && self.evaluation + hope <= self.alpha
    }
}
