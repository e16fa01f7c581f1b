//! The evaluation in floating point, with its gradients.

use std::iter::repeat_with;

use cellmate_model::gomoku::{
    Parameters, Weight,
    network::{
        FEATURES, INPUT_LIMIT, INPUT_SHIFTS, INPUTS, NEURONS, Network, OUTPUT_SHIFT, SHAPES,
    },
};

use super::{
    Learner, SCALE,
    sample::Valued,
    shapes,
    weights::{Kind, Weights},
    win_chance,
};

const OUTPUT_UNIT: f32 = (1 << OUTPUT_SHIFT) as f32;

const fn kind(rate: f32, range: [f32; 2], rounding: [f32; 2]) -> Kind {
    Kind { rate, range, rounding, round: f32::round }
}

// The coarsest weights are rounded first. The common shapes have the low numbers.
const HIDDEN: Kind = Kind { round: power_of_two, ..kind(0.04, [-8.0, 8.0], [0.4, 0.6]) };
const SCALES: Kind = kind(0.05, [1.0, 63.0], [0.4, 0.5]);
const VALUES: Kind = kind(0.4, [-128.0, 127.0], [0.5, 0.95]);
const SHAPE_FEATURES: Kind = kind(0.06, [-16.0, 15.0], [0.5, 0.95]);
const OUTPUTS: Kind = kind(0.5, [-255.0, 255.0], [0.9, 1.0]);
const BIASES: Kind = kind(3.0, [-4096.0, 4095.0], [0.99, 1.0]);
const TERMS: Kind = kind(0.8, [-500.0, 500.0], [0.99, 1.0]);

/// The nearest of 0, 1, 2, 4 and 8, with the same sign.
fn power_of_two(weight: f32) -> f32 {
    let distance = |power: &f32| (power - weight.abs()).abs();
    let powers = [0.0, 1.0, 2.0, 4.0, 8.0].into_iter();
    powers.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0.0).copysign(weight)
}

#[derive(Clone)]
pub struct Evaluation {
    values: Weights,
    features: Weights,
    scale: Weights,
    /// What is added to the tempo, and to each threat's terms.
    tempo: Weights,
    threats: Weights,
    hidden: Weights,
    biases: Weights,
    outputs: Weights,
    set: Network,
}

impl Evaluation {
    /// From parameters that have learned nothing.
    pub fn new(parameters: &Parameters, random: &mut fastrand::Rng) -> Self {
        let set = Network::of(parameters);
        let mut noise = |kind, count, most: f32| {
            Weights::new(kind, repeat_with(|| most * (2.0 * random.f32() - 1.0)).take(count))
        };
        let value = |shape| f32::from(Weight::of(shape, parameters).value);
        Self {
            values: Weights::new(VALUES, shapes().map(value)),
            features: noise(SHAPE_FEATURES, 2 * SHAPES, 0.5),
            scale: Weights::new(SCALES, set.scale.map(|scale| scale as f32)),
            tempo: noise(TERMS, 1, 0.0),
            threats: noise(TERMS, set.threats.as_flattened().len(), 0.0),
            hidden: noise(HIDDEN, NEURONS * INPUTS, 2.5),
            biases: noise(BIASES, NEURONS, 100.0),
            outputs: noise(OUTPUTS, NEURONS, 10.0),
            set,
        }
    }

    /// The lists of parameters that hold what it has learned since `start`.
    pub fn lists(&self, start: &Self) -> [(&'static str, Vec<i32>); 8] {
        let code = |weight: i32| weight.signum() * (32 - weight.abs().leading_zeros()) as i32;
        [
            ("learned_value", self.values.gains(&start.values)),
            ("shape_features", self.features.whole()),
            ("learned_scale", self.scale.gains(&start.scale)),
            ("learned_tempo", self.tempo.whole()),
            ("learned_threats", self.threats.whole()),
            ("hidden_weights", self.hidden.whole().into_iter().map(code).collect()),
            ("hidden_biases", self.biases.whole()),
            ("output_weights", self.outputs.whole()),
        ]
    }

    /// The score, with the sums, the inputs and the neurons behind it.
    pub fn forward(&self, sample: &Valued) -> (f32, [[f32; INPUTS]; 2], [f32; NEURONS]) {
        let mut sums = [0.0; INPUTS];
        for (sums, shapes) in sums.chunks_mut(FEATURES).zip(&sample.shapes) {
            for &(shape, cells) in shapes {
                let (shape, cells) = (usize::from(shape), f32::from(cells));
                sums[0] += cells * self.values.values[shape];
                sums[1] += cells * self.features.values[2 * shape];
                sums[2] += cells * self.features.values[2 * shape + 1];
            }
        }
        let limit = INPUT_LIMIT as f32;
        let inputs = std::array::from_fn(|at| (sums[at] * input_unit(at)).clamp(-limit, limit));
        let neurons: [f32; NEURONS] = std::array::from_fn(|neuron| {
            let weights = &self.hidden.values[neuron * INPUTS..][..INPUTS];
            (self.biases.values[neuron] + dot(weights, &inputs)).max(0.0)
        });
        let term = |at: usize| self.set.threats.as_flattened()[at] as f32 + self.threats.values[at];
        let score = (self.scale.values[0] * sums[0] - self.scale.values[1] * sums[FEATURES]) / 16.0
            + dot(&neurons, &self.outputs.values) / OUTPUT_UNIT
            + terms(sample).map(term).sum::<f32>()
            + (self.set.tempo as f32 + self.tempo.values[0]);
        (score, [sums, inputs], neurons)
    }
}

fn input_unit(input: usize) -> f32 {
    1.0 / (1 << INPUT_SHIFTS[input % FEATURES]) as f32
}

fn dot(first: &[f32], second: &[f32]) -> f32 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// The places of the threats' terms that count in a position.
fn terms(sample: &Valued) -> impl Iterator<Item = usize> {
    let present = sample.counts.into_iter().enumerate().filter(|&(_, cells)| cells != 0);
    present.map(|(kind, cells)| 3 * kind + usize::from(cells) - 1)
}

impl Learner for Evaluation {
    type Sample = Valued;

    /// The squared error of the chance to win.
    fn loss(&self, sample: &Valued) -> f32 {
        (win_chance(self.forward(sample).0) - sample.target).powi(2)
    }

    /// By the gradient of the cross-entropy, which does not vanish where the error is worst.
    fn learn(&mut self, sample: &Valued) {
        let (score, [sums, inputs], neurons) = self.forward(sample);
        let by_score = (win_chance(score) - sample.target) / SCALE;
        self.tempo.gradients[0] += by_score;
        terms(sample).for_each(|at| self.threats.gradients[at] += by_score);

        let mut by_sum = [0.0; INPUTS];
        for (neuron, &level) in neurons.iter().enumerate().filter(|(_, level)| **level > 0.0) {
            self.outputs.gradients[neuron] += by_score * level / OUTPUT_UNIT;
            let by_neuron = by_score * self.outputs.values[neuron] / OUTPUT_UNIT;
            self.biases.gradients[neuron] += by_neuron;
            for (input, by_sum) in by_sum.iter_mut().enumerate() {
                self.hidden.gradients[neuron * INPUTS + input] += by_neuron * inputs[input];
                if inputs[input].abs() < INPUT_LIMIT as f32 {
                    let weight = self.hidden.values[neuron * INPUTS + input];
                    *by_sum += by_neuron * weight * input_unit(input);
                }
            }
        }
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            let by_sum = &mut by_sum[side * FEATURES..];
            self.scale.gradients[side] += sign * by_score * sums[side * FEATURES] / 16.0;
            by_sum[0] += sign * by_score * self.scale.values[side] / 16.0;
            for &(shape, cells) in &sample.shapes[side] {
                let (shape, cells) = (usize::from(shape), f32::from(cells));
                self.values.gradients[shape] += cells * by_sum[0];
                self.features.gradients[2 * shape] += cells * by_sum[1];
                self.features.gradients[2 * shape + 1] += cells * by_sum[2];
            }
        }
    }

    fn weights(&mut self) -> Vec<&mut Weights> {
        let Self { values, features, scale, tempo, threats, hidden, biases, outputs, .. } = self;
        vec![values, features, scale, tempo, threats, hidden, biases, outputs]
    }
}

/// The trainer's arithmetic must be the core's, or it would learn for another network.
#[test]
fn it_scores_as_the_model_does_with_the_lists_that_it_writes() {
    use cellmate_link::gomoku::Rule;
    use cellmate_model::gomoku::Field;

    let (mut parameters, mut random) =
        (Parameters::default().unlearned(), crate::job::random(1, 0));
    let start = Evaluation::new(&parameters, &mut random);
    let mut evaluation = start.clone();
    for weights in evaluation.weights() {
        weights.values.iter_mut().for_each(|value| *value += 8.0 * random.f32() - 4.0);
        weights.step(0.0, 1.0);
    }
    for (name, values) in evaluation.lists(&start) {
        parameters.set(name, &values).unwrap();
    }
    let mut field = Field::new(15, Rule::Freestyle, &parameters);
    for (ply, index) in random.choose_multiple(0..225, 60).into_iter().enumerate() {
        field.place(index, ply % 2);
        let found = evaluation.forward(&Valued::new(&field, ply % 2, 0.0)).0;
        let expected = f32::from(field.evaluate(ply % 2, &parameters));
        // The core drops a fraction in each neuron.
        assert!((found - expected).abs() < NEURONS as f32 + 4.0, "{found} for {expected}");
    }
}
