//! The evaluation: tapered piece-square values, a network on top, and the rules for endgames.

use cellmate_link::chess::{Planes, STACK_PLIES, State, Tunable};

use super::{
    board::{Board, Change, Ply},
    endgame::{EVALUATION_LIMIT, adjusted},
    keys::{MIRROR, ROWS, Row},
    network::Network,
    network::weights::{BIAS_ROW, Weights},
};
use crate::vector::widely;

const PLIES: usize = STACK_PLIES as usize;

/// The gateware's neurons wrap at 12 bits, so these top bits of ours mean nothing.
const SPARE_BITS: u32 = 4;

/// Calls a method compiled for the evaluator's width.
macro_rules! at_width {
    ($evaluator:ident.$method:ident($weights:ident, $($argument:expr),*)) => {
        widely(
            #[inline(always)]
            || match $weights.width {
                8 => $evaluator.$method::<8>($weights, $($argument),*),
                16 => $evaluator.$method::<16>($weights, $($argument),*),
                32 => $evaluator.$method::<32>($weights, $($argument),*),
                64 => $evaluator.$method::<64>($weights, $($argument),*),
                _ => $evaluator.$method::<{ Network::POOLED_WIDTH }>($weights, $($argument),*),
            },
        )
    };
}

/// One search's sums.
pub struct Evaluator {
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
    pub fn new(width: usize) -> Self {
        Self { neurons: vec![0; PLIES * 2 * width], sums: [[0; 2]; PLIES] }
    }

    /// Fills the slot of ply 0 from the pieces.
    pub fn refresh(&mut self, weights: &Weights, board: &Board) {
        let width = weights.width;
        self.neurons[..2 * width].fill(0);
        self.sums[0] = [0; 2];
        for row in board.rows().map(|row| board.as_white_sees(row)).chain([BIAS_ROW]) {
            for (neurons, view) in self.neurons.chunks_mut(width).zip([row, row ^ MIRROR]) {
                for (neuron, weight) in neurons.iter_mut().zip(&weights.features[view * width..]) {
                    *neuron = neuron.wrapping_add((*weight).into());
                }
            }
            for (sum, value) in self.sums[0].iter_mut().zip(weights.piece_square[row]) {
                *sum = sum.wrapping_add(value);
            }
        }
    }

    /// Fills a ply's slot from the one before it, given the move between them and the board after.
    pub fn follow(&mut self, weights: &Weights, ply: usize, board: &Board, played: &Ply) {
        let Change { removed, added } = Change::of(played);
        let white_view = if board.state.black_to_move { 0 } else { MIRROR };
        let rows =
            [removed[0], removed[1], added[0], added[1]].map(|row| (row ^ white_view) % ROWS);
        let [a, b, c, d] = rows.map(|row| weights.piece_square[row]);
        self.sums[ply] = std::array::from_fn(|stage| {
            let before = self.sums[ply - 1][stage];
            before.wrapping_add(c[stage] + d[stage] - a[stage] - b[stage])
        });
        at_width!(self.follow_neurons(weights, ply, rows));
    }

    #[inline(always)]
    fn follow_neurons<const WIDTH: usize>(
        &mut self,
        weights: &Weights,
        ply: usize,
        rows: [Row; 4],
    ) {
        let (features, _) = weights.features.as_chunks::<WIDTH>();
        let (neurons, _) = self.neurons.as_chunks_mut::<WIDTH>();
        let (before, after) = neurons.split_at_mut(2 * ply);
        for (side, view) in [0, MIRROR].into_iter().enumerate() {
            let [a, b, c, d] = rows.map(|row| &features[row ^ view]);
            let (before, after) = (&before[2 * (ply - 1) + side], &mut after[side]);
            // A quiet move has no second pair of rows.
            if rows[1] >> 6 & 7 == 0 {
                exchange(after, before, [a], [c]);
            } else {
                exchange(after, before, [a, b], [c, d]);
            }
        }
    }

    /// The network's part of a score, in 64ths.
    #[inline(always)]
    fn output<const WIDTH: usize>(&self, weights: &Weights, ply: usize, slot: usize) -> i32 {
        let ((neurons, _), pools) = (self.neurons.as_chunks::<WIDTH>(), Network::pools(WIDTH));
        let mut output = 0i32;
        for side in 0..2 {
            let (neurons, mut pooled) = (&neurons[2 * ply + side], [0i16; WIDTH]);
            for first in (0..WIDTH).step_by(pools) {
                for pool in 0..pools {
                    let neuron = neurons[first + pool] << SPARE_BITS >> SPARE_BITS;
                    pooled[pool] = pooled[pool].wrapping_add(neuron.clamp(0, 127));
                }
            }
            let weights = &weights.output[(2 * slot + side) * pools..][..pools];
            for pool in 0..pools {
                let product = i32::from(pooled[pool]).wrapping_mul(weights[pool].into());
                output = output.wrapping_add(product);
            }
        }
        output
    }

    /// The score for the side to move of the position in a ply's slot, by the weights alone.
    pub fn score(&self, weights: &Weights, ply: usize, board: &Board) -> i32 {
        let (black, phase) = (board.state.black_to_move, board.phase.min(24));
        let middle_share = middle_share(phase);
        let [middle, end] = self.sums[ply].map(i32::from);
        let for_white = middle * middle_share + end * (256 - middle_share);
        let tapered = if black { -for_white } else { for_white } >> 8;

        let slot = usize::from(phase / 4) * 2 + usize::from(black);
        tapered + (at_width!(self.output(weights, ply, slot)) >> 6)
    }

    /// The same with a bonus for that side, and then the rules for endgames.
    pub fn evaluate(&self, weights: &Weights, ply: usize, board: &Board, bonus: i32) -> i32 {
        adjusted(board, self.score(weights, ply, board) + bonus)
    }
}

#[inline(always)]
fn exchange<const WIDTH: usize, const ROWS: usize>(
    after: &mut [i16; WIDTH],
    before: &[i16; WIDTH],
    removed: [&[i8; WIDTH]; ROWS],
    added: [&[i8; WIDTH]; ROWS],
) {
    // Only on a copy, which nothing can alias, does the loop become vector code.
    let mut neurons = *before;
    for (removed, added) in removed.into_iter().zip(added) {
        for lane in 0..WIDTH {
            let change = i16::from(added[lane]).wrapping_sub(removed[lane].into());
            neurons[lane] = neurons[lane].wrapping_add(change);
        }
    }
    *after = neurons;
}

impl Network {
    /// What `Evaluate` gives on a new core that holds this network, apart from the rules for
    /// endgames. Each call lays the weights out again, so to evaluate many positions use a core.
    pub fn evaluate(&self, planes: Planes, state: State) -> i32 {
        let (board, mut evaluator) = (Board::new(planes, state), Evaluator::new(self.width));
        let weights = Weights::of(self);
        evaluator.refresh(&weights, &board);
        (evaluator.score(&weights, 0, &board) + i32::from(Tunable::Tempo.default_value()))
            .clamp(-EVALUATION_LIMIT, EVALUATION_LIMIT)
    }
}
