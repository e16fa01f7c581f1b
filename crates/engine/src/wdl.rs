//! The chances of a win, a draw and a loss that a score stands for.
//!
//! ```
//! use cellmate_engine::wdl::Curve;
//! use cellmate_link::chess::Score;
//!
//! let chances = Curve::BUILT_IN.chances(Score(300), &shakmaty::Board::default());
//! assert!(chances.win > chances.loss);
//! ```

use std::{cmp::Ordering, fmt};

use cellmate_link::chess::Score;
use shakmaty::{Board, Role};

/// The amounts of [`material`] at which a curve is given. It runs straight between them.
pub const KNOTS: [u8; 4] = [6, 16, 36, 78];

/// Thousandths for the side to move, which add up to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chances {
    pub win: u16,
    pub draw: u16,
    pub loss: u16,
}

impl Chances {
    /// Of a result that is known, and that the score's sign gives.
    pub fn certain(score: Score) -> Self {
        let is = |sign| if score.0.cmp(&0) == sign { 1000 } else { 0 };
        Self { win: is(Ordering::Greater), draw: is(Ordering::Equal), loss: is(Ordering::Less) }
    }
}

impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.win, self.draw, self.loss)
    }
}

/// The chance of a win is `sigmoid((score - margin) / spread)`, and a loss is the other side's win.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    /// At each of the [`KNOTS`], the score that wins half of the games. None is negative.
    pub margin: [f64; KNOTS.len()],
    /// At each of the [`KNOTS`], the centipawns that multiply the odds of a win by e.
    pub spread: [f64; KNOTS.len()],
}

impl Curve {
    /// What `cellmate lab wdl` fitted to the built-in network's games. See docs/engine.md.
    pub const BUILT_IN: Self =
        Self { margin: [336.0, 182.0, 100.0, 63.0], spread: [89.0, 82.0, 101.0, 121.0] };

    /// The probabilities of a win, a draw and a loss.
    pub fn probabilities(&self, centipawns: f64, material: u8) -> [f64; 3] {
        let upper = KNOTS.partition_point(|&knot| knot < material).clamp(1, KNOTS.len() - 1);
        let [from, to, at] = [KNOTS[upper - 1], KNOTS[upper], material].map(f64::from);
        let part = ((at - from) / (to - from)).clamp(0.0, 1.0);
        let [margin, spread] = [self.margin, self.spread]
            .map(|values| values[upper - 1] + part * (values[upper] - values[upper - 1]));
        let [win, loss] =
            [centipawns, -centipawns].map(|lead| 1.0 / (1.0 + ((margin - lead) / spread).exp()));
        [win, 1.0 - win - loss, loss]
    }

    pub fn chances(&self, score: Score, board: &Board) -> Chances {
        if score.mate_in_moves().is_some() {
            return Chances::certain(score);
        }
        let roles = board.iter().map(|(_, piece)| piece.role);
        let [win, _, loss] = self
            .probabilities(score.0.into(), material(roles))
            .map(|probability| (1000.0 * probability).round() as u16);
        let loss = loss.min(1000 - win);
        Chances { win, draw: 1000 - win - loss, loss }
    }
}

/// Both sides' men, in pawns. A game starts with 78.
pub fn material(men: impl IntoIterator<Item = Role>) -> u8 {
    let value = |role| match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 0,
    };
    men.into_iter().map(value).fold(0, u8::saturating_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_wins_half_at_between_and_beyond_the_knots() {
        let curve = Curve { margin: [400.0, 200.0, 100.0, 50.0], spread: [80.0; 4] };
        for (material, margin) in [(0, 400), (6, 400), (11, 300), (36, 100), (57, 75), (255, 50)] {
            assert_eq!(curve.probabilities(margin.into(), material)[0], 0.5, "{material}");
        }
    }

    #[test]
    fn chances_rise_with_the_score_and_mirror_for_the_other_side() {
        for board in ["4k3/8/8/8/8/8/4P3/4K3".parse().unwrap(), Board::default()] {
            let chances = |score| Curve::BUILT_IN.chances(Score(score), &board);
            for score in -Score::MATE..Score::MATE {
                assert!(chances(score).win <= chances(score + 1).win, "{score}");
                assert_eq!(chances(score).win, chances(-score).loss, "{score}");
            }
            assert_eq!(chances(Score::MATE - 3).to_string(), "1000 0 0");
        }
    }
}
