//! Singular extensions. A deep node with a good move from the table first becomes a trial: a search
//! at half its depth, without that move, against a bar just below the move's score. Its parent then
//! enters it again with the verdict, so no frame ever holds two searches.

use cellmate_link::chess::Knob;

use super::{
    node::{MATE_BOUND, Node, Verdict},
    registers::Registers,
};

/// Half of a lesser depth would be quiescence.
const LEAST_DEPTH: i32 = 4;

/// The entry may be this much shallower than the node.
const DEPTH_SLACK: i32 = 3;

impl Node {
    pub fn deserves_trial(&self, registers: &Registers) -> bool {
        let least = registers[Knob::SINGULAR_DEPTH];
        least != 0
            && self.depth >= least.max(LEAST_DEPTH)
            && self.verdict.is_none()
            && self.previous.role != 0
            && self.entry.is_at_least()
            && self.entry.depth() >= self.depth - DEPTH_SLACK
            && self.entry.score(0).abs() < MATE_BOUND
    }

    pub fn begin_trial(&mut self, registers: &Registers) {
        let bar = self.entry.score(0) - ((registers[Knob::SINGULAR_MARGIN] * self.depth) >> 2);
        (self.trial, self.may_cut) = (true, bar >= self.beta);
        (self.alpha, self.beta, self.principal) = (bar - 1, bar, false);
        self.depth = (self.depth - 1) >> 1;
    }

    /// The verdict, if the node was a trial. There is none after a multi-cut: a second move has
    /// reached a bar at or above the node's own beta, and the bar is the node's score.
    pub fn end_trial(&self) -> Option<Verdict> {
        match self.trial {
            true if self.best < self.beta => Some(Verdict::Singular),
            true if !self.may_cut => Some(Verdict::Ordinary),
            _ => None,
        }
    }
}
