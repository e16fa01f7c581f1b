//! What a cell's shape is worth: the contents of the gateware's weight ROM.

use super::{Parameters, Pattern, Shape};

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
        let patterns = shape.patterns().map(usize::from);
        let [best, second, third] = patterns;
        if best == 0 || best > Pattern::Five as usize || second > best || third > second {
            return Self::default();
        }
        let best = best.min(Pattern::Four as usize);
        let sum = |line: &[i16], pair: &[i16]| {
            let lines = patterns.iter().filter(|&&pattern| pattern != 0);
            let joint = if second == 0 { 0 } else { pair[best * (best - 1) / 2 + second - 1] };
            joint + lines.map(|pattern| line[pattern - 1]).sum::<i16>()
        };
        // Every shape is a candidate, and the top priority, 63, is left for the search's hint.
        Self {
            value: sum(&parameters.value_line, &parameters.value_pair).clamp(-128, 127) as i8,
            attack: sum(&parameters.attack_line, &parameters.attack_pair).clamp(1, 31) as u8,
            defence: sum(&parameters.defence_line, &parameters.defence_pair).clamp(1, 31) as u8,
            threats: shape.threats(),
        }
    }
}
