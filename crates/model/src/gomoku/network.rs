//! The evaluation: each side's summed vectors, through one layer of neurons.

use super::{Parameters, Pattern, Shape, Threat};

/// The numbers in a shape's vector: its value, and two learned features.
pub const FEATURES: usize = 3;
/// The mover's sums, and then the other side's.
pub const INPUTS: usize = 2 * FEATURES;
pub const NEURONS: usize = 12;
/// The shapes that a cell can have, apart from none.
pub const SHAPES: usize = 227;

/// An input is a sum without so many low bits,
pub const INPUT_SHIFTS: [u32; FEATURES] = [2, 0, 0];
/// and stops at this, or at its complement.
pub const INPUT_LIMIT: i32 = 511;
/// A neuron's product with its output weight loses so many low bits.
pub const OUTPUT_SHIFT: u32 = 7;

/// The threats that have terms of their own: whether they are the mover's, and their kind.
pub const COUNTED: [(bool, Threat); 7] = [
    (true, Threat::Four),
    (true, Threat::Promising),
    (true, Threat::Fork),
    (false, Threat::Four),
    (false, Threat::Promising),
    (false, Threat::Fork),
    (false, Threat::Open),
];

/// No evaluation is further from zero.
const EVALUATION_LIMIT: i32 = 8191;

impl Shape {
    /// Its place in the learned lists, if a cell can have it.
    pub fn number(self) -> Option<usize> {
        let [best, second, third] = self.patterns().map(usize::from);
        let pairs_below = |second: usize| second * (second + 1) / 2;
        let with_best = |best: usize| pairs_below(best.min(Pattern::Four as usize) + 1);
        let possible = (1..=Pattern::Five as usize).contains(&best) && second <= best;
        (possible && third <= second)
            .then(|| (1..best).map(with_best).sum::<usize>() + pairs_below(second) + third)
    }
}

/// The evaluator's constants, with what was learned added to what was set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Network {
    /// Sixteenths of the mover's value that are added, and of the other side's that are taken off.
    pub scale: [i32; 2],
    pub tempo: i32,
    /// For each of [`COUNTED`]: for 1, 2, and 3 or more cells.
    pub threats: [[i32; 3]; COUNTED.len()],
    /// Each is zero or a power of two, so that the gateware needs no multiplier.
    pub hidden: [[i32; NEURONS]; INPUTS],
    pub biases: [i32; NEURONS],
    pub outputs: [i32; NEURONS],
}

impl Network {
    pub fn of(parameters: &Parameters) -> Self {
        let Parameters { own_threats, other_threats, learned_threats, .. } = parameters;
        let set = [&own_threats[..], other_threats].concat();
        let threat = |at: usize| i32::from(set[at] + learned_threats[at]);
        let hidden = |input: usize, neuron: usize| {
            let code = parameters.hidden_weights[neuron * INPUTS + input];
            i32::from(code.signum()) * (1 << code.abs() >> 1)
        };
        Self {
            scale: [0, 1].map(|at| i32::from(parameters.scale[at] + parameters.learned_scale[at])),
            tempo: i32::from(parameters.tempo[0] + parameters.learned_tempo[0]),
            threats: std::array::from_fn(|kind| [0, 1, 2].map(|cells| threat(3 * kind + cells))),
            hidden: std::array::from_fn(|input| std::array::from_fn(|n| hidden(input, n))),
            biases: parameters.hidden_biases.map(i32::from),
            outputs: parameters.output_weights.map(i32::from),
        }
    }

    /// `sums` are the mover's and the other side's, and `counts` the cells with each of [`COUNTED`].
    pub fn evaluate(
        &self,
        sums: [[i32; FEATURES]; 2],
        counts: [usize; COUNTED.len()],
        noise: i32,
    ) -> i16 {
        let mut neurons = self.biases;
        for (input, (sum, weights)) in sums.as_flattened().iter().zip(&self.hidden).enumerate() {
            let input = (sum >> INPUT_SHIFTS[input % FEATURES]).clamp(!INPUT_LIMIT, INPUT_LIMIT);
            neurons.iter_mut().zip(weights).for_each(|(neuron, weight)| *neuron += weight * input);
        }
        let output = |(neuron, weight): (&i32, i32)| (neuron.max(&0) * weight) >> OUTPUT_SHIFT;
        let term = |(terms, count): (&[i32; 3], usize)| match count {
            0 => 0,
            _ => terms[count.min(3) - 1],
        };
        let sum = ((self.scale[0] * sums[0][0] - self.scale[1] * sums[1][0]) >> 4)
            + neurons.iter().zip(self.outputs).map(output).sum::<i32>()
            + self.threats.iter().zip(counts).map(term).sum::<i32>()
            + self.tempo
            + noise;
        sum.clamp(!EVALUATION_LIMIT, EVALUATION_LIMIT) as i16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shapes_of_all_patterns_have_numbers_in_their_order() {
        let possible = |nibbles: &u16| (0..4).all(|way| nibbles >> (4 * way) & 15 <= 10);
        let codes = (1..=u16::MAX).filter(possible).map(|nibbles| Shape::of(nibbles).0);
        let codes = std::collections::BTreeSet::from_iter(codes);
        let numbers = Vec::from_iter(codes.iter().map(|&code| Shape(code).number()));
        assert_eq!(numbers, Vec::from_iter((0..SHAPES).map(Some)));
        assert_eq!(Shape(0).number(), None);
    }
}
