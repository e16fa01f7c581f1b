//! The cells' priorities as a softmax, which learns the moves that the search chose.

use cellmate_model::gomoku::{Parameters, Weight};

use super::{
    Learner,
    sample::Chosen,
    shapes,
    weights::{Kind, Weights},
};

/// So many steps of priority multiply the odds that a cell is the best by e.
const TEMPERATURE: f32 = 4.0;

const PRIORITIES: Kind =
    Kind { rate: 0.1, range: [1.0, 31.0], rounding: [0.7, 1.0], round: f32::round };

/// The priorities for the mover's shapes, and for the other side's.
#[derive(Clone)]
pub struct Policy([Weights; 2]);

impl Policy {
    /// From parameters that have learned nothing.
    pub fn new(parameters: &Parameters) -> Self {
        let weights = || shapes().map(|shape| Weight::of(shape, parameters));
        Self([
            Weights::new(PRIORITIES, weights().map(|weight| weight.attack.into())),
            Weights::new(PRIORITIES, weights().map(|weight| weight.defence.into())),
        ])
    }

    /// The lists of parameters that hold what it has learned since `start`.
    pub fn lists(&self, start: &Self) -> [(&'static str, Vec<i32>); 2] {
        let gains = |side: usize| self.0[side].gains(&start.0[side]);
        [("learned_attack", gains(0)), ("learned_defence", gains(1))]
    }

    fn odds(&self, cell: [u8; 2]) -> f32 {
        let priority =
            |side: usize| *self.0[side].values.get(usize::from(cell[side])).unwrap_or(&0.0);
        ((priority(0) + priority(1)) / TEMPERATURE).exp()
    }

    fn all_odds(&self, sample: &Chosen) -> Vec<f32> {
        sample.cells.iter().map(|&(cell, alike)| f32::from(alike) * self.odds(cell)).collect()
    }

    fn push(&mut self, cell: [u8; 2], by: f32) {
        for (weights, shape) in self.0.iter_mut().zip(cell) {
            if let Some(gradient) = weights.gradients.get_mut(usize::from(shape)) {
                *gradient += by / TEMPERATURE;
            }
        }
    }
}

impl Learner for Policy {
    type Sample = Chosen;

    /// The cross-entropy of the best move.
    fn loss(&self, sample: &Chosen) -> f32 {
        (self.all_odds(sample).iter().sum::<f32>() / self.odds(sample.best)).ln()
    }

    fn learn(&mut self, sample: &Chosen) {
        let odds = self.all_odds(sample);
        let all: f32 = odds.iter().sum();
        for (&(cell, _), odds) in sample.cells.iter().zip(odds) {
            self.push(cell, odds / all);
        }
        self.push(sample.best, -1.0);
    }

    fn weights(&mut self) -> Vec<&mut Weights> {
        self.0.iter_mut().collect()
    }
}
