//! One machine's share of a job.

use std::str::FromStr;

/// Piece `I` of `N`, counted from 1. It takes every `N`th unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// This piece's units among the first `total`.
    pub fn units(self, total: u64) -> impl Iterator<Item = u64> + Clone + Send {
        (self.index - 1..total).step_by(self.count as usize)
    }

    /// The number of those units.
    pub fn share(self, total: u64) -> u64 {
        total.saturating_sub(self.index - 1).div_ceil(self.count)
    }

    pub fn contains(self, unit: u64, total: u64) -> bool {
        unit < total && unit % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
        text.split_once('/')
            .and_then(|(index, count)| Some(Self { index: number(index)?, count: number(count)? }))
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("a shard is I/N with I from 1 to N, such as 1/8")
    }
}

#[cfg(test)]
mod tests {
    use super::Shard;

    #[test]
    fn the_pieces_cover_every_unit_once() {
        let piece = |index| format!("{index}/3").parse::<Shard>().unwrap().units(10);
        let mut units: Vec<u64> = (1..=3).flat_map(piece).collect();
        units.sort_unstable();
        assert_eq!(units, Vec::from_iter(0..10));
        let second: Shard = "2/3".parse().unwrap();
        assert_eq!(Vec::from_iter((0..20).filter(|&unit| second.contains(unit, 10))), [1, 4, 7]);
        assert_eq!([1, 2, 10, 11].map(|total| second.share(total)), [0, 1, 3, 4]);
    }

    #[test]
    fn a_piece_outside_the_job_is_refused() {
        for text in ["0/3", "4/3", "1/0", "2", "-1/3", "a/b", ""] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
