//! Better training targets from the same games: temporal-difference learning, TD(λ).
//!
//! A short search misses what the next few searches of its game find out.

use std::str::FromStr;

/// Scores are mixed as chances of winning, so that one rout does not outweigh all before it.
/// This many centipawns multiply the odds by e.
const SCALE: f64 = 200.0;

/// λ: the part of a position's target that comes from the next scored position's target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hindsight(f64);

impl Hindsight {
    /// Every score stays as the search gave it.
    pub const NONE: Self = Self(0.0);

    /// Takes and gives the mover's score, where there is one, for each ply of a game.
    pub(super) fn revise(self, mut scores: Vec<Option<i16>>) -> Vec<Option<i16>> {
        // The chances of the mover and of the other side. One less the first would round to 0.
        let mut later: Option<[f64; 2]> = None;
        for score in scores.iter_mut().rev() {
            later = later.map(|[next_mover, mover]| [mover, next_mover]);
            let Some(score) = score else { continue };
            let own =
                [-1.0, 1.0].map(|sign| 1.0 / (1.0 + (sign * f64::from(*score) / SCALE).exp()));
            let ahead = later.unwrap_or(own);
            let mixed = [0, 1].map(|side| (1.0 - self.0) * own[side] + self.0 * ahead[side]);
            *score = (SCALE * (mixed[0] / mixed[1]).ln()).round() as i16;
            later = Some(mixed);
        }
        scores
    }
}

impl FromStr for Hindsight {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let part = text.parse().ok().filter(|part| (0.0..=1.0).contains(part));
        part.map(Self).ok_or("it must be a number from 0 to 1")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_hindsight_every_score_stays() {
        let scores = Vec::from_iter((i16::MIN..=i16::MAX).map(Some));
        assert_eq!(Hindsight::NONE.revise(scores.clone()), scores);
    }

    #[test]
    fn a_later_score_reaches_back_with_its_sign_and_across_gaps() {
        let scores = vec![Some(0), Some(0), None, Some(200), None];
        let revised = |text: &str| text.parse::<Hindsight>().unwrap().revise(scores.clone());
        assert_eq!(revised("1"), [Some(-200), Some(200), None, Some(200), None]);
        // 200 is a chance of 0.731. Halfway to 0.5 is 0.616, and halfway again 0.558.
        assert_eq!(revised("0.5"), [Some(-46), Some(94), None, Some(200), None]);
    }

    #[test]
    fn a_part_beyond_its_range_is_refused() {
        for text in ["-0.1", "1.1", "NaN", "half", ""] {
            assert!(text.parse::<Hindsight>().is_err(), "{text}");
        }
    }
}
