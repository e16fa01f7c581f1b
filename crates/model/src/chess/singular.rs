//! Singular extensions. A deep node with a good move from the table first becomes a trial: a search
//! at half its depth, without that move, against a bar just below the move's score. Its parent then
//! enters it again with the verdict, so no frame ever holds two searches.

use cellmate_link::chess::{Knob, Score};

use super::{node::Node, registers::Registers};

/// Half of a lesser depth would be quiescence.
const LEAST_DEPTH: i32 = 4;

/// The entry may be this much shallower than the node.
const DEPTH_SLACK: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No other move reached the bar, so the table's is searched a ply deeper.
    Singular,
    Ordinary,
}

impl Node {
    /// Makes this node a trial, if it is worth one.
    pub fn begin_trial(&mut self, registers: &Registers) {
        let least = registers[Knob::SINGULAR_DEPTH];
        if least == 0 || self.depth < least.max(LEAST_DEPTH) {
            return;
        }
        let score = self.entry.score(0);
        self.trial = self.verdict.is_none()
            && self.previous.role != 0
            && self.entry.is_at_least()
            && self.entry.depth() >= self.depth - DEPTH_SLACK
            && score.abs() < Score::MATE_BOUND.into();
        if self.trial {
            let bar = score - ((registers[Knob::SINGULAR_MARGIN] * self.depth) >> 2);
            (self.alpha, self.beta, self.principal) = (bar - 1, bar, false);
            self.depth = (self.depth - 1) >> 1;
        }
    }

    /// The verdict of a finished trial, given the node's own beta. There is none after a multi-cut:
    /// a second move has reached a bar at or above that beta, and the bar is the node's score.
    pub fn end_trial(&self, beta: i32) -> Option<Verdict> {
        if self.best < self.beta {
            Some(Verdict::Singular)
        } else {
            (self.beta < beta).then_some(Verdict::Ordinary)
        }
    }
}
