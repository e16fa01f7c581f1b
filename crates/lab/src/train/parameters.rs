//! The weights as the optimiser holds them: real numbers, partly shared.
//!
//! A weight is its own part plus parts that it shares with its like: a piece on any square, on one
//! rank, on one file; an output in any bucket. Only the own parts decay, so where data is scarce a
//! weight falls back on its like, not on zero.

use cellmate_model::chess::{Network, Tapered};
use cellmate_model::vector::widely;

use super::pass::{Layers, SIDE_FEATURES, Weights, nearest};

const MEAN_MEMORY: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;

pub fn to_weights(network: &Network) -> Weights {
    let widen = |weights: &[i8]| Vec::from_iter(weights.iter().map(|&weight| i16::from(weight)));
    let values = network.piece_square.as_flattened().iter();
    Weights {
        features: widen(&network.feature_weights),
        biases: widen(&network.biases),
        output: (network.output_weights.chunks(network.width))
            .flat_map(|row| widen(&row[..Network::pools(network.width)]))
            .collect(),
        piece_square: values.flat_map(|value| [value.middle, value.end]).collect(),
    }
}

/// Weights with no neurons make a silent network of this width.
pub fn to_network(weights: &Weights, width: usize) -> Network {
    let mut network = Network::first_guess(width);
    let values = network.piece_square.as_flattened_mut().iter_mut();
    for (value, &[middle, end]) in values.zip(weights.piece_square.as_chunks().0) {
        *value = Tapered { middle, end };
    }
    let narrow = [&mut network.feature_weights, &mut network.biases, &mut network.output_weights];
    let pools = Network::pools(width);
    let output = weights.output.chunks(pools).flat_map(|row| row.repeat(width / pools)).collect();
    for (narrow, wide) in narrow.into_iter().zip([&weights.features, &weights.biases, &output]) {
        narrow.iter_mut().zip(wide).for_each(|(narrow, &wide)| *narrow = wide as i8);
    }
    network
}

/// One layer and Adam's state for it.
pub struct Layer {
    lanes: usize,
    /// For each own row, the shared rows that add to it. Those come after the own rows.
    shares: Vec<Vec<usize>>,
    /// For each lane.
    limits: Vec<f32>,
    /// The size of a step, relative to the rate.
    pace: f32,
    /// The parts, then their gradients' running means and variances.
    pub state: [Vec<f32>; 3],
}

/// The rows that a feature shares: its piece's, that piece's rank's, and its file's.
fn board_shares(rows: usize) -> Vec<Vec<usize>> {
    let shares = |row: usize| {
        let first = rows + row / 64 * 17;
        vec![first, first + 1 + row / 8 % 8, first + 9 + row % 8]
    };
    (0..rows).map(shares).collect()
}

impl Layer {
    fn new(
        weights: &[i16],
        shares: Vec<Vec<usize>>,
        limit: impl Fn(usize) -> i16,
        pace: f32,
    ) -> Self {
        let lanes = weights.len() / shares.len();
        let rows = shares.iter().flatten().max().map_or(shares.len(), |last| last + 1);
        let mut parts: Vec<f32> = weights.iter().map(|&weight| weight.into()).collect();
        parts.resize(rows * lanes, 0.0);
        // Each shared part starts as the mean of what is left of its like.
        for shared in shares.len()..rows {
            let like =
                Vec::from_iter((0..shares.len()).filter(|&row| shares[row].contains(&shared)));
            for lane in 0..lanes {
                let sum: f32 = like.iter().map(|row| parts[row * lanes + lane]).sum();
                let mean = sum / like.len() as f32;
                like.iter().for_each(|row| parts[row * lanes + lane] -= mean);
                parts[shared * lanes + lane] = mean;
            }
        }
        let zeros = vec![0.0; parts.len()];
        let limits = (0..lanes).map(|lane| limit(lane).into()).collect();
        Self { lanes, shares, limits, pace, state: [parts, zeros.clone(), zeros] }
    }

    /// Adds up the parts and rounds them. What lies beyond the limit is taken off the own part.
    #[inline(always)]
    fn quantise(&mut self) -> Vec<i16> {
        let (lanes, parts) = (self.lanes, &mut self.state[0]);
        let (mut weights, mut sums) = (vec![0; self.shares.len() * lanes], vec![0.0; lanes]);
        for (row, shares) in self.shares.iter().enumerate() {
            sums.copy_from_slice(&parts[row * lanes..][..lanes]);
            for shared in shares {
                add_row(&mut sums, &parts[shared * lanes..][..lanes]);
            }
            let row = weights[row * lanes..].iter_mut().zip(&mut parts[row * lanes..]);
            for ((weight, own), (&sum, &limit)) in row.zip(sums.iter().zip(&self.limits)) {
                let clipped = sum.max(-limit).min(limit);
                *own += clipped - sum;
                *weight = nearest(clipped);
            }
        }
        weights
    }

    #[inline(always)]
    fn step(&mut self, gradients: &[i32], step: &Step) {
        let ([parts, means, variances], lanes) = (&mut self.state, self.lanes);
        // Not zero, lest an unused weight's moments sink to the slow, denormal numbers.
        let mut slopes = vec![1e-6; parts.len()];
        let (own, shared) = slopes.split_at_mut(gradients.len());
        for (slope, &gradient) in own.iter_mut().zip(gradients) {
            *slope += gradient as f32;
        }
        for (row, shares) in self.shares.iter().enumerate() {
            for index in shares {
                let first = (index - self.shares.len()) * lanes;
                add_row(&mut shared[first..][..lanes], &own[row * lanes..][..lanes]);
            }
        }
        if !shared.is_empty() {
            let kept = 1.0 - step.rate * step.decay;
            for part in &mut parts[..gradients.len()] {
                *part *= kept;
            }
        }
        let size = step.rate * self.pace * step.correction;
        for (((part, mean), variance), &slope) in
            parts.iter_mut().zip(means).zip(variances).zip(&slopes)
        {
            *mean += (1.0 - MEAN_MEMORY) * (slope - *mean);
            *variance += (1.0 - VARIANCE_MEMORY) * (slope * slope - *variance);
            *part -= size * *mean / (variance.sqrt() + 1.0);
        }
    }
}

#[inline(always)]
fn add_row(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

/// One step of Adam, with decoupled decay.
pub struct Step {
    rate: f32,
    decay: f32,
    /// Makes up for the moments' start at zero.
    correction: f32,
}

impl Step {
    /// `number` counts from 1.
    pub fn new(number: u64, rate: f32, decay: f32) -> Self {
        let filled = |memory: f32| 1.0 - f64::from(memory).powf(number as f64);
        let correction = (filled(VARIANCE_MEMORY).sqrt() / filled(MEAN_MEMORY)) as f32;
        Self { rate, decay, correction }
    }
}

pub type Parameters = Layers<Layer>;

impl Parameters {
    pub fn new(weights: &Weights) -> Self {
        let output_rows = 2 * Network::BUCKETS;
        let buckets = (0..output_rows).map(|row| vec![output_rows + row % 2]).collect();
        let pools = Network::pools(weights.biases.len());
        let bits = |lane: usize| if lane < pools { i8::BITS } else { Network::POOLED_BITS };
        let (narrow, values) = (|lane| (1 << (bits(lane) - 1)) - 1, |_| Network::VALUE_LIMIT);
        Self {
            features: Layer::new(&weights.features, board_shares(Network::FEATURES), narrow, 1.0),
            biases: Layer::new(&weights.biases, vec![Vec::new()], narrow, 1.0),
            output: Layer::new(&weights.output, buckets, narrow, 0.5),
            piece_square: Layer::new(
                &weights.piece_square,
                board_shares(SIDE_FEATURES),
                values,
                2.0,
            ),
        }
    }

    pub fn quantise(&mut self) -> Weights {
        let mut weights = Weights::default();
        for (weights, layer) in weights.each_mut().into_iter().zip(self.each_mut()) {
            *weights = widely(
                #[inline(always)]
                || layer.quantise(),
            );
        }
        weights
    }

    pub fn step(&mut self, gradients: &Layers<Vec<i32>>, step: &Step) {
        for (layer, gradients) in self.each_mut().into_iter().zip(gradients.each()) {
            widely(
                #[inline(always)]
                || layer.step(gradients, step),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sharing_changes_no_weight_and_steps_stop_at_the_limit() {
        let mut network = Network::first_guess(16);
        let mut random = fastrand::Rng::with_seed(1);
        network.feature_weights.fill_with(|| random.i8(-127..=127));
        network.output_weights.fill_with(|| random.i8(-127..=127));
        let weights = to_weights(&network);
        let mut parameters = Parameters::new(&weights);
        assert_eq!(to_network(&parameters.quantise(), 16), network);

        let uphill = weights.map(|layer| vec![-1000; layer.len()]);
        parameters.step(&uphill, &Step::new(1, 5000.0, 0.0));
        let clipped = parameters.quantise();
        for (layer, limit) in clipped.each().into_iter().zip([127, 127, 127, 2047]) {
            assert!(layer.iter().all(|&weight| weight == limit));
        }
    }

    #[test]
    fn no_step_breaks_the_rules_of_the_pools() {
        let weights = to_weights(&Network::first_guess(Network::POOLED_WIDTH));
        let (mut parameters, mut random) = (Parameters::new(&weights), fastrand::Rng::with_seed(2));
        let slopes = weights.map(|layer| layer.iter().map(|_| random.i32(-999..999)).collect());
        parameters.step(&slopes, &Step::new(1, 40.0, 0.0));
        let network = to_network(&parameters.quantise(), Network::POOLED_WIDTH);
        assert!(network.feature_weights.iter().any(|&weight| weight > 100));
        assert_eq!(Network::from_bytes(&network.to_bytes()), Ok(network));
    }
}
