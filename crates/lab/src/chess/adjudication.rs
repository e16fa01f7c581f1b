//! Ends games whose result is no longer in doubt.

use cellmate_link::chess::Score;
use shakmaty::{Color, KnownOutcome};

const WIN_SCORE: i32 = 1000;
const WIN_PLIES: i32 = 4;
const DRAW_SCORE: i32 = 10;
const DRAW_PLIES: u32 = 12;
const FIRST_DRAW_PLY: u32 = 60;

/// Follows the scores of both sides, move by move.
#[derive(Default)]
pub(super) struct Adjudicator {
    plies: u32,
    /// The run of winning scores: positive for White.
    winning: i32,
    level: u32,
}

impl Adjudicator {
    /// Takes the mover's score, if it gave one, and returns the result once that is clear.
    pub fn judge(&mut self, mover: Color, score: Option<Score>) -> Option<KnownOutcome> {
        let for_white = score.map(|score| i32::from(score.0) * mover.fold_wb(1, -1));
        self.plies += 1;
        self.winning = match for_white {
            Some(score) if score >= WIN_SCORE => self.winning.max(0) + 1,
            Some(score) if score <= -WIN_SCORE => self.winning.min(0) - 1,
            _ => 0,
        };
        let level = for_white.is_some_and(|score| score.abs() <= DRAW_SCORE);
        self.level = if level { self.level + 1 } else { 0 };
        if self.winning.abs() >= WIN_PLIES {
            return Some(KnownOutcome::Decisive { winner: Color::from_white(self.winning > 0) });
        }
        (self.level >= DRAW_PLIES && self.plies >= FIRST_DRAW_PLY).then_some(KnownOutcome::Draw)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply and the result, when each side always gives the same score.
    fn verdict(white: Option<i16>, black: Option<i16>) -> Option<(u32, KnownOutcome)> {
        let mut adjudicator = Adjudicator::default();
        (1..200).find_map(|ply| {
            let mover = Color::from_white(ply % 2 == 1);
            Some((ply, adjudicator.judge(mover, mover.fold_wb(white, black).map(Score))?))
        })
    }

    #[test]
    fn both_sides_must_agree() {
        let black_wins = KnownOutcome::Decisive { winner: Color::Black };
        assert_eq!(verdict(Some(-1200), Some(1000)), Some((4, black_wins)));
        assert_eq!(verdict(Some(5), Some(0)), Some((60, KnownOutcome::Draw)));
        assert_eq!(verdict(Some(1200), Some(1200)), None);
        assert_eq!(verdict(Some(1200), None), None);
        assert_eq!(verdict(Some(0), Some(40)), None);
    }
}
