//! The forward and backward pass over a slice of positions.
//!
//! The forward pass is the core's own integer arithmetic, so the loss is that of the network as it
//! will play. Gradients pass straight through the rounding. They are integers too, and so add up to
//! the same however a batch is split between threads.

use bulletformat::ChessBoard;
use cellmate_link::chess::Tunable;
use cellmate_model::chess::{Army, Network, draw_shift};
use cellmate_model::vector::widely;
use rayon::{ThreadPool, prelude::*};

/// The most positions whose gradients may be added up: more could overflow.
pub const BATCH: usize = 2048;
/// A position's error counts in these parts. At most 4/27 of one reaches the output.
const GRADIENT_SCALE: f32 = 16384.0;
const LOSS_SCALE: f32 = (1u64 << 32) as f32;
const SCORE_LIMIT: i32 = 8191;

/// The features of one side's pieces.
pub const SIDE_FEATURES: usize = Network::FEATURES / 2;

/// One value for each kind of weight.
#[derive(Clone, Debug, Default)]
pub struct Layers<T> {
    /// A row for each feature.
    pub features: T,
    pub biases: T,
    /// Two rows for each bucket, with a weight for each pool: the mover's, then the other side's.
    pub output: T,
    /// Middle game and endgame, for each of one side's features.
    pub piece_square: T,
}

impl<T> Layers<T> {
    pub fn each(&self) -> [&T; 4] {
        [&self.features, &self.biases, &self.output, &self.piece_square]
    }

    pub fn each_mut(&mut self) -> [&mut T; 4] {
        [&mut self.features, &mut self.biases, &mut self.output, &mut self.piece_square]
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Layers<U> {
        let [features, biases, output, piece_square] = self.each().map(change);
        Layers { features, biases, output, piece_square }
    }
}

/// The weights as the core holds them. With no biases, only the piece-square values count.
pub type Weights = Layers<Vec<i16>>;

/// Sums over positions.
pub struct Sums {
    pub gradients: Layers<Vec<i32>>,
    squared_error: u64,
}

impl Sums {
    fn joined(mut self, other: Self) -> Self {
        self.squared_error += other.squared_error;
        for (sums, others) in self.gradients.each_mut().into_iter().zip(other.gradients.each()) {
            sums.iter_mut().zip(others).for_each(|(sum, term)| *sum = sum.wrapping_add(*term));
        }
        self
    }

    pub fn squared_error(&self) -> f64 {
        self.squared_error as f64 / f64::from(LOSS_SCALE)
    }
}

/// What the network should say: a blend of the search's score and the game's result.
pub struct Objective {
    /// The expected result of every score.
    expectations: Vec<f32>,
    result_weight: f32,
}

impl Objective {
    pub fn new(scale: f32, result_weight: f32) -> Self {
        let expectation =
            |score: i32| (1.0 / (1.0 + (f64::from(-score) / f64::from(scale)).exp())) as f32;
        Self {
            expectations: (-SCORE_LIMIT..=SCORE_LIMIT).map(expectation).collect(),
            result_weight,
        }
    }

    #[inline(always)]
    fn expectation(&self, score: i32) -> f32 {
        self.expectations[(score.clamp(-SCORE_LIMIT, SCORE_LIMIT) + SCORE_LIMIT) as usize]
    }

    #[inline(always)]
    fn target(&self, board: &ChessBoard) -> f32 {
        let searched = self.expectation(board.score.into());
        searched + self.result_weight * (f32::from(board.result) / 2.0 - searched)
    }
}

/// Sums the errors of these positions, and with `learn` their gradients. A position whose first
/// extra byte is 7 is seen mirrored.
pub fn run(weights: &Weights, objective: &Objective, boards: &[ChessBoard], learn: bool) -> Sums {
    let gradients = weights.map(|layer| vec![0; if learn { layer.len() } else { 0 }]);
    let mut sums = Sums { gradients, squared_error: 0 };
    let run = match weights.biases.len() {
        0 => run_at::<0, 0>,
        8 => run_at::<8, 8>,
        16 => run_at::<16, 16>,
        32 => run_at::<32, 32>,
        64 => run_at::<64, 64>,
        _ => run_at::<{ Network::POOLED_WIDTH }, { Network::POOLS }>,
    };
    run(weights, objective, boards, learn, &mut sums);
    sums
}

fn run_at<const WIDTH: usize, const POOLS: usize>(
    weights: &Weights,
    objective: &Objective,
    boards: &[ChessBoard],
    learn: bool,
    sums: &mut Sums,
) {
    widely(
        #[inline(always)]
        || {
            for board in boards {
                let pass = Pass::<WIDTH, POOLS>::forward(weights, board);
                let expected = objective.expectation(pass.score);
                let error = expected - objective.target(board);
                sums.squared_error += (error * error * LOSS_SCALE) as u64;
                if learn {
                    let slope = error * expected * (1.0 - expected) * GRADIENT_SCALE;
                    pass.backward(weights, nearest(slope).into(), &mut sums.gradients);
                }
            }
        },
    );
}

/// Rounds by letting the addition drop the fraction, which vectorises where a cast does not.
#[inline(always)]
pub fn nearest(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

/// A copy of a row. Only on copies, which nothing can alias, do the loops become vector code.
#[inline(always)]
fn row<T: Copy, const WIDTH: usize>(layer: &[T], index: usize) -> [T; WIDTH] {
    *layer[index * WIDTH..].first_chunk().expect("the layer has this row")
}

#[inline(always)]
fn add_to_row<const WIDTH: usize>(layer: &mut [i32], index: usize, terms: [i32; WIDTH]) {
    let stored = layer[index * WIDTH..].first_chunk_mut::<WIDTH>().expect("the layer has this row");
    let mut sums = *stored;
    for lane in 0..WIDTH {
        sums[lane] = sums[lane].wrapping_add(terms[lane]);
    }
    *stored = sums;
}

/// One position on its way through the network.
struct Pass<const WIDTH: usize, const POOLS: usize> {
    /// Each piece's feature for the mover and for the other side.
    features: [[u16; 2]; 32],
    pieces: usize,
    neurons: [[i16; WIDTH]; 2],
    pooled: [[i16; POOLS]; 2],
    bucket: usize,
    /// The parts of the middle game and the endgame, of 256.
    shares: [i32; 2],
    /// How often the rules for endgames have halved the score.
    halvings: u32,
    score: i32,
}

/// A piece's row of piece-square values, and its sign for the mover.
#[inline(always)]
fn owners_view([mover, other]: [u16; 2]) -> (usize, i32) {
    (mover.min(other).into(), if mover < other { 1 } else { -1 })
}

impl<const WIDTH: usize, const POOLS: usize> Pass<WIDTH, POOLS> {
    const POOL_SIZE: usize = match WIDTH.checked_div(POOLS) {
        Some(size) => size,
        None => 1,
    };

    #[inline(always)]
    fn forward(weights: &Weights, board: &ChessBoard) -> Self {
        const PHASES: [i32; 8] = [0, 1, 1, 2, 4, 0, 0, 0];
        let values = weights.piece_square.as_chunks::<2>().0;
        let (mut features, mut pieces, mut phase, mut stages) = ([[0; 2]; 32], 0, 0, [0i32; 2]);
        let mut armies = [Army::default(); 2];
        // The format's own iterator cannot be inlined here.
        let (mut occupied, mut codes) = (board.occ, u128::from_le_bytes(board.pcs));
        while occupied != 0 {
            let (role, theirs) = (codes as u16 & 7, codes as u16 >> 3 & 1);
            let square = occupied.trailing_zeros() as u16 ^ u16::from(board.extra[0]);
            let feature = |theirs: u16, square: u16| (6 * theirs + role) << 6 | square;
            let both = [feature(theirs, square), feature(theirs ^ 1, square ^ 56)];
            let (index, sign) = owners_view(both);
            for (sum, &value) in stages.iter_mut().zip(&values[index]) {
                *sum += sign * i32::from(value);
            }
            features[pieces % 32] = both;
            armies[usize::from(theirs)][usize::from(role)] |= 1 << square;
            phase += PHASES[usize::from(role)];
            (pieces, occupied, codes) = (pieces + 1, occupied & (occupied - 1), codes >> 4);
        }
        let phase = phase.min(24);
        let (bucket, middle) = (phase as usize / 4, (phase * 171) >> 4);

        let (mut neurons, mut pooled, mut output) = ([[0; WIDTH]; 2], [[0i16; POOLS]; 2], 0i32);
        for side in 0..2 {
            let mut sums: [i16; WIDTH] = row(&weights.biases, 0);
            for both in &features[..pieces] {
                let terms: [i16; WIDTH] = row(&weights.features, both[side].into());
                for lane in 0..WIDTH {
                    sums[lane] = sums[lane].wrapping_add(terms[lane]);
                }
            }
            for lane in 0..WIDTH {
                // The core keeps twelve bits.
                neurons[side][lane] = (sums[lane] << 4 >> 4).clamp(0, 127);
            }
            let factors: [i16; POOLS] = row(&weights.output, 2 * bucket + side);
            for pool in 0..POOLS {
                for member in 0..Self::POOL_SIZE {
                    let neuron = neurons[side][member * POOLS + pool];
                    pooled[side][pool] = pooled[side][pool].wrapping_add(neuron);
                }
                let term = i32::from(pooled[side][pool]).wrapping_mul(factors[pool].into());
                output = output.wrapping_add(term);
            }
        }
        let shares = [middle, 256 - middle];
        let tapered = (stages[0] * shares[0] + stages[1] * shares[1]) >> 8;
        let score = tapered + (output >> 6) + i32::from(Tunable::Tempo.default_value());
        let leader = usize::from(score < 0);
        let halvings = draw_shift(&armies[leader], &armies[1 - leader], leader == 0);
        let score = score >> halvings;
        Self { features, pieces, neurons, pooled, bucket, shares, halvings, score }
    }

    /// Adam divides out each layer's scale, so constant factors are left off.
    #[inline(always)]
    fn backward(&self, weights: &Weights, slope: i32, gradients: &mut Layers<Vec<i32>>) {
        let (features, slope) = (&self.features[..self.pieces], slope / (1 << self.halvings));
        let stages = self.shares.map(|share| (slope * share) >> 3);
        for &both in features {
            let (index, sign) = owners_view(both);
            add_to_row(&mut gradients.piece_square, index, [sign * stages[0], sign * stages[1]]);
        }
        for (side, neurons) in self.neurons.iter().enumerate() {
            let factors: [i16; POOLS] = row(&weights.output, 2 * self.bucket + side);
            let (mut outward, mut inward) = ([0; POOLS], [0; WIDTH]);
            for (term, &sum) in outward.iter_mut().zip(&self.pooled[side]) {
                // The mean of a pool, since its sum could overflow.
                *term = slope.wrapping_mul(sum.into()) >> Self::POOL_SIZE.ilog2();
            }
            for first in (0..Self::POOL_SIZE).map(|member| member * POOLS) {
                for pool in 0..POOLS {
                    let live = (neurons[first + pool] > 0) & (neurons[first + pool] < 127);
                    inward[first + pool] =
                        slope.wrapping_mul(factors[pool].into()) & -i32::from(live);
                }
            }
            add_to_row(&mut gradients.output, 2 * self.bucket + side, outward);
            add_to_row(&mut gradients.biases, 0, inward);
            for both in features {
                add_to_row(&mut gradients.features, both[side].into(), inward);
            }
        }
    }
}

/// Like [`run`], with a share of the boards for each of the pool's threads.
pub fn run_shared(
    pool: &ThreadPool,
    weights: &Weights,
    objective: &Objective,
    boards: &[ChessBoard],
    learn: bool,
) -> Sums {
    let shares = boards.par_chunks(boards.len().div_ceil(pool.current_num_threads()).max(1));
    let sums = shares.map(|share| run(weights, objective, share, learn));
    let all = pool.install(|| sums.reduce_with(Sums::joined));
    all.unwrap_or_else(|| run(weights, objective, &[], learn))
}

#[cfg(test)]
mod tests {
    use cellmate_engine::chess::convert::position_to_link;
    use shakmaty::{Chess, Position};

    use super::super::parameters::{to_network, to_weights};
    use super::*;
    use crate::chess::selfplay::to_bulletformat;

    fn random_game(seed: u64) -> Vec<Chess> {
        let mut random = fastrand::Rng::with_seed(seed);
        let next =
            |position: &Chess| position.clone().play(random.choice(position.legal_moves())?).ok();
        std::iter::successors(Some(Chess::default()), next).take(240).collect()
    }

    fn random_weights(width: usize, range: std::ops::Range<i16>) -> Weights {
        let mut random = fastrand::Rng::with_seed(5);
        let mut weights = to_weights(&Network::first_guess(width));
        weights.features.fill_with(|| random.i16(range.clone()));
        weights.biases.fill_with(|| random.i16(0..32));
        weights.output.fill_with(|| random.i16(-128..128));
        weights.piece_square.iter_mut().for_each(|value| *value += random.i16(-30..30));
        weights
    }

    #[test]
    fn the_forward_pass_is_the_cores_evaluation_mirrored_or_not() {
        // The second range makes the neurons wrap.
        for (width, range) in [(32, -20..20), (32, 20..128), (128, -20..20)] {
            let weights = random_weights(width, range);
            let network = to_network(&weights, width);
            for position in random_game(3).iter().step_by(3) {
                let mut board = to_bulletformat(position, 0, 0.5).unwrap();
                let (mut planes, state) = position_to_link(position);
                for mirror in [0, 7] {
                    board.extra[0] = mirror;
                    let (score, halvings) = if width == 32 {
                        let pass = Pass::<32, 32>::forward(&weights, &board);
                        (pass.score, pass.halvings)
                    } else {
                        let pass = Pass::<128, 32>::forward(&weights, &board);
                        (pass.score, pass.halvings)
                    };
                    assert_eq!(score, network.evaluate(planes, state) >> halvings);
                    planes.0 = planes.0.map(|plane| plane.reverse_bits().swap_bytes());
                }
            }
        }
    }

    #[test]
    fn each_layers_gradient_is_the_slope_of_the_loss() {
        let (weights, objective) = (random_weights(128, -8..8), Objective::new(400.0, 1.0));
        let boards =
            (0..8).flat_map(random_game).map(|position| to_bulletformat(&position, 0, 1.0));
        let boards: Vec<ChessBoard> = boards.flatten().collect();
        let gradients = run(&weights, &objective, &boards, true).gradients;
        // The factors that the backward pass leaves off.
        for (layer, factor) in [64.0, 64.0, 16.0, 32.0].into_iter().enumerate() {
            let gradient = gradients.each()[layer];
            let mut steepest = Vec::from_iter(0..gradient.len());
            steepest.sort_by_key(|&index| -gradient[index].abs());
            for &index in &steepest[..3] {
                let [above, below] = [4, -4].map(|nudge| {
                    let mut nudged = weights.clone();
                    nudged.each_mut()[layer][index] += nudge;
                    run(&nudged, &objective, &boards, false).squared_error()
                });
                let slope = 2.0 * f64::from(gradient[index]) / (16384.0 * 400.0 * factor);
                let ratio = (above - below) / 8.0 / slope;
                assert!((0.85..1.15).contains(&ratio), "layer {layer}, weight {index}: {ratio}");
            }
        }
    }
}
