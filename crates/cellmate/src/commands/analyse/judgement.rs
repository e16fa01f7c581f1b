//! What a move is worth beside the best one.

use cellmate_engine::chess::Line;
use cellmate_link::chess::Score;

/// The advantage, in centipawns, at which the odds of winning have grown by a factor of e.
const ODDS_SCALE: f64 = 270.0;

/// Beyond this a game is decided, and a further loss says nothing of the player.
const DECIDED_CENTIPAWNS: i16 = 1000;

/// A mate this near counts as missed even by a move that mates later.
const OBVIOUS_MATE: i16 = 3;

#[derive(PartialEq)]
pub struct Mark {
    /// The share of the point that a move must throw away to earn it.
    pub loss: f64,
    pub glyph: u8,
    pub name: &'static str,
    pub plural: &'static str,
}

/// Mildest first.
pub const MARKS: [Mark; 3] = [
    Mark { loss: 0.05, glyph: 6, name: "Inaccuracy", plural: "inaccuracies" },
    Mark { loss: 0.10, glyph: 2, name: "Mistake", plural: "mistakes" },
    Mark { loss: 0.15, glyph: 4, name: "Blunder", plural: "blunders" },
];

/// With its length in moves.
pub enum Mate {
    Missed(i16),
    Allowed(i16),
}

/// Two lines from one position, scored for the side to move.
pub struct Judgement {
    pub best: Line,
    pub played: Line,
}

/// The share of the point that a score promises.
fn expectation(score: Score) -> f64 {
    1.0 / (1.0 + (-f64::from(score.0) / ODDS_SCALE).exp())
}

impl Judgement {
    fn is_worse(&self) -> bool {
        self.played.moves[0] != self.best.moves[0] && self.played.score < self.best.score
    }

    fn drop_in(&self, measure: impl Fn(Score) -> f64) -> f64 {
        if self.is_worse() { measure(self.best.score) - measure(self.played.score) } else { 0.0 }
    }

    /// The share of the point that the move throws away.
    pub fn loss(&self) -> f64 {
        self.drop_in(expectation)
    }

    pub fn centipawn_loss(&self) -> f64 {
        self.drop_in(|score| score.0.clamp(-DECIDED_CENTIPAWNS, DECIDED_CENTIPAWNS).into())
    }

    pub fn mate(&self) -> Option<Mate> {
        match [&self.best, &self.played].map(|line| line.score.mate_in_moves()) {
            _ if !self.is_worse() => None,
            [Some(..0), _] => None,
            [_, Some(moves @ ..0)] => Some(Mate::Allowed(-moves)),
            [Some(moves), None] | [Some(moves @ ..=OBVIOUS_MATE), _] => Some(Mate::Missed(moves)),
            _ => None,
        }
    }

    /// A mate that is missed or allowed earns a mark even where it changes little.
    pub fn mark(&self) -> Option<&'static Mark> {
        let by_loss = MARKS.iter().rfind(|mark| self.loss() >= mark.loss);
        by_loss.or(self.mate().and(MARKS.first()))
    }
}
