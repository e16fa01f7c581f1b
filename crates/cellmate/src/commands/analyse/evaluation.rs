//! Searches each position of a game's main line.

use std::fmt;

use cellmate_engine::chess::{Driver, Error, Game, Limits};
use cellmate_formats::pgn;
use cellmate_link::chess::Score;
use indicatif::{ProgressBar, ProgressFinish};
use shakmaty::{Chess, Color, Move, Position};

/// The advantage, in centipawns, at which the odds of winning have grown by a factor of e.
const ODDS_SCALE: f64 = 270.0;

/// A score from White's side. Its `Display` is the operand of `[%eval]`.
#[derive(Clone, Copy)]
pub struct Evaluation(Score);

impl Evaluation {
    pub fn pawns(self) -> f64 {
        f64::from(self.0.0) / 100.0
    }

    /// The share of the point that a side can expect.
    pub fn expectation(self, side: Color) -> f64 {
        let centipawns = f64::from(side.fold_wb(self.0.0, -self.0.0));
        1.0 / (1.0 + (-centipawns / ODDS_SCALE).exp())
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Score(self.0.0.abs()).mate_in_moves() {
            Some(moves) => write!(f, "#{}", moves * self.0.0.signum()),
            None => write!(f, "{:.2}", self.pawns()),
        }
    }
}

/// A position, and what the search made of it.
pub struct Step {
    pub position: Chess,
    pub evaluation: Evaluation,
    /// Empty when there is no legal move.
    pub best_line: Vec<Move>,
}

/// One step for the first position, and one for the position after each ply.
pub fn assess(
    driver: &mut Driver,
    record: &pgn::Game,
    limits: &Limits,
) -> Result<Vec<Step>, Error> {
    let plies = &record.main.plies;
    let progress = ProgressBar::new(plies.len() as u64).with_finish(ProgressFinish::AndClear);
    driver.new_game();
    let mut game = Game::new(record.start.clone());
    let mut steps = vec![search(driver, &game, limits)?];
    for ply in plies {
        match ply.played {
            Some(played) => game.play(played),
            None => game = Game::new(ply.after(game.position())),
        }
        steps.push(search(driver, &game, limits)?);
        progress.inc(1);
    }
    Ok(steps)
}

fn search(driver: &mut Driver, game: &Game, limits: &Limits) -> Result<Step, Error> {
    let position = game.position().clone();
    let (score, best_line) = match driver.search(game, limits)?.lines.into_iter().next() {
        Some(line) => (line.score.0, line.moves),
        None if position.is_check() => (-Score::MATE, Vec::new()),
        None => (0, Vec::new()),
    };
    let evaluation = Evaluation(Score(position.turn().fold_wb(score, -score)));
    Ok(Step { position, evaluation, best_line })
}
