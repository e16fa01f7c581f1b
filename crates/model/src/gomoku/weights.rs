//! What a cell's shape is worth: the contents of the gateware's weight ROM.

use super::{Parameters, Pattern, Shape, network::FEATURES};

/// One side's stake in one empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weight {
    /// Its part of the side's evaluation.
    pub value: i8,
    /// What it adds to the cell's priority when this side is to move. Five bits.
    pub attack: u8,
    /// What it adds when the other side is to move. Five bits.
    pub defence: u8,
    /// A bit for each [`Threat`](super::Threat).
    pub threats: u8,
}

impl Weight {
    pub fn of(shape: Shape, parameters: &Parameters) -> Self {
        let Some(number) = shape.number() else { return Self::default() };
        let patterns = shape.patterns().map(usize::from);
        let [best, second, _] = patterns;
        let best = best.min(Pattern::Four as usize);
        let sum = |line: &[i16], pair: &[i16], learned: &[i16], (min, max): (i16, i16)| {
            let lines = patterns.iter().filter(|&&pattern| pattern != 0);
            let joint = if second == 0 { 0 } else { pair[best * (best - 1) / 2 + second - 1] };
            let set = joint + lines.map(|pattern| line[pattern - 1]).sum::<i16>();
            (set.clamp(min, max) + learned[number]).clamp(min, max)
        };
        let Parameters { value_line, value_pair, learned_value, .. } = parameters;
        let Parameters { attack_line, attack_pair, learned_attack, .. } = parameters;
        let Parameters { defence_line, defence_pair, learned_defence, .. } = parameters;
        // Every shape is a candidate, and the top priority, 63, is left for the search's hint.
        Self {
            value: sum(value_line, value_pair, learned_value, (-128, 127)) as i8,
            attack: sum(attack_line, attack_pair, learned_attack, (1, 31)) as u8,
            defence: sum(defence_line, defence_pair, learned_defence, (1, 31)) as u8,
            threats: shape.threats(),
        }
    }
}

impl Shape {
    /// What a cell of this shape adds to its side's sums: eight bits of value, and five for each feature.
    pub fn vector(self, parameters: &Parameters) -> [i8; FEATURES] {
        let feature = |at| self.number().map_or(0, |n| parameters.shape_features[2 * n + at] as i8);
        [Weight::of(self, parameters).value, feature(0), feature(1)]
    }
}
