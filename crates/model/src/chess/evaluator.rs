//! The evaluation: tapered piece-square values, and a network on top.

use cellmate_link::chess::STACK_PLIES;

use super::{
    board::{Board, Change, Ply},
    keys::{MIRROR, ROWS, Row},
    weights::{BIAS_ROW, LANE_SHIFT, Weights},
};

/// No evaluation is farther from zero, so none is taken for a mate.
pub const EVALUATION_LIMIT: i32 = 8191;

const PLIES: usize = STACK_PLIES as usize;

pub struct Evaluator {
    pub weights: Weights,
    /// For each ply, White's hidden neurons and then Black's.
    neurons: Vec<i16>,
    /// For each ply, the middle-game and endgame sums for White.
    sums: [[i16; 2]; PLIES],
}

/// The middle game's share of the piece-square values at a phase, in 256ths.
pub fn middle_share(phase: u8) -> i32 {
    (i32::from(phase.min(24)) * 171) >> 4
}

impl Evaluator {
    pub fn new(weights: Weights) -> Self {
        let neurons = vec![0; PLIES * 2 * weights.width];
        Self { weights, neurons, sums: [[0; 2]; PLIES] }
    }

    /// Fills the slot of ply 0 from the pieces.
    pub fn refresh(&mut self, board: &Board) {
        let width = self.weights.width;
        self.neurons[..2 * width].fill(0);
        self.sums[0] = [0; 2];
        for row in board.rows().map(|row| board.as_white_sees(row)).chain([BIAS_ROW]) {
            for (neurons, view) in self.neurons.chunks_mut(width).zip([row, row ^ MIRROR]) {
                for (neuron, weight) in
                    neurons.iter_mut().zip(&self.weights.features[view * width..])
                {
                    *neuron = neuron.wrapping_add(*weight);
                }
            }
            for (sum, value) in self.sums[0].iter_mut().zip(self.weights.piece_square[row]) {
                *sum = sum.wrapping_add(value);
            }
        }
    }

    /// Fills a ply's slot from the one before it, given the move between them and the board after.
    pub fn follow(&mut self, ply: usize, board: &Board, played: &Ply) {
        let Change { removed, added } = Change::of(played);
        let white_view = if board.state.black_to_move { 0 } else { MIRROR };
        let rows =
            [removed[0], removed[1], added[0], added[1]].map(|row| (row ^ white_view) % ROWS);
        let [a, b, c, d] = rows.map(|row| self.weights.piece_square[row]);
        self.sums[ply] = std::array::from_fn(|stage| {
            let before = self.sums[ply - 1][stage];
            before.wrapping_add(c[stage] + d[stage] - a[stage] - b[stage])
        });
        match self.weights.width {
            8 => self.follow_neurons::<8>(ply, rows),
            16 => self.follow_neurons::<16>(ply, rows),
            32 => self.follow_neurons::<32>(ply, rows),
            _ => self.follow_neurons::<64>(ply, rows),
        }
    }

    fn follow_neurons<const WIDTH: usize>(&mut self, ply: usize, rows: [Row; 4]) {
        let (features, _) = self.weights.features.as_chunks::<WIDTH>();
        let (neurons, _) = self.neurons.as_chunks_mut::<WIDTH>();
        for (side, view) in [0, MIRROR].into_iter().enumerate() {
            let [a, b, c, d] = rows.map(|row| &features[row ^ view]);
            let before = neurons[2 * (ply - 1) + side];
            neurons[2 * ply + side] =
                std::array::from_fn(|i| before[i].wrapping_add(c[i] + d[i] - a[i] - b[i]));
        }
    }

    /// The score for the side to move of the position in a ply's slot.
    pub fn score(&self, ply: usize, board: &Board) -> i32 {
        let (black, phase) = (board.state.black_to_move, board.phase.min(24));
        let middle_share = middle_share(phase);
        let [middle, end] = self.sums[ply].map(i32::from);
        let for_white = middle * middle_share + end * (256 - middle_share);
        let tapered = if black { -for_white } else { for_white } >> 8;

        let lanes = 2 * self.weights.width;
        let slot = usize::from(phase / 4) * 2 + usize::from(black);
        let neurons = &self.neurons[ply * lanes..][..lanes];
        let output: i32 = (neurons.iter().zip(&self.weights.output[slot * lanes..][..lanes]))
            .map(|(neuron, &weight)| {
                i32::from((neuron >> LANE_SHIFT).clamp(0, 127)) * i32::from(weight)
            })
            .sum();
        tapered + (output >> 6)
    }
}
