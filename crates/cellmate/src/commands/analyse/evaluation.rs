//! Evaluates each position of a game's main line.

use std::fmt;

use cellmate_engine::chess::{Error, Game, Line};
use cellmate_formats::pgn;
use cellmate_link::chess::Score;
use indicatif::{ProgressBar, ProgressFinish};
use shakmaty::{Chess, Move, Position};

use super::{judgement::Judgement, searcher::Searcher};

/// A score from White's side. Its `Display` is the operand of `[%eval]`.
#[derive(Clone, Copy)]
pub struct Evaluation(Score);

impl Evaluation {
    pub fn pawns(self) -> f64 {
        f64::from(self.0.0) / 100.0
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
    /// Of the move that the game goes on with.
    pub judgement: Option<Judgement>,
}

/// One step for the first position, and one for the position after each ply.
///
/// The game is searched from its end, so that the table tells each search what came of it.
pub fn assess(searcher: &mut Searcher, record: &pgn::Game) -> Result<Vec<Step>, Error> {
    let plies = &record.main.plies;
    let progress = ProgressBar::new(plies.len() as u64).with_finish(ProgressFinish::AndClear);
    // A null move breaks the game in two.
    let (mut game, mut earlier) = (Game::new(record.start.clone()), Vec::new());
    for ply in plies {
        match ply.played {
            Some(played) => game.play(played),
            None => {
                let next = Game::new(ply.after(game.position()));
                earlier.push(std::mem::replace(&mut game, next));
            }
        }
    }
    searcher.new_game();
    let (mut steps, mut played) = (Vec::new(), None);
    loop {
        let position = game.position().clone();
        let best = searcher.best_line(&game)?;
        let score = match &best {
            Some(line) => line.score.0,
            None if position.is_check() => -Score::MATE,
            None => 0,
        };
        let judgement = match best.clone().zip(played) {
            Some((best, played)) => Some(searcher.judge(&game, best, played)?),
            None => None,
        };
        let evaluation = Evaluation(Score(position.turn().fold_wb(score, -score)));
        let best_line = best.map_or_else(Vec::new, |line| line.moves);
        played = game.undo().map(|last| line_through(last, score, &best_line));
        steps.push(Step { position, evaluation, best_line, judgement });
        progress.inc(1);
        if played.is_none() {
            let Some(before) = earlier.pop() else { break };
            game = before;
        }
    }
    steps.reverse();
    Ok(steps)
}

/// A move's line and score, from those of the position after it.
fn line_through(played: Move, score: i16, rest: &[Move]) -> Line {
    let further = if score.abs() >= Score::MATE_BOUND { score.signum() } else { 0 };
    let (moves, score) = ([&[played], rest].concat(), Score(further - score));
    Line { moves, score, depth: 0, selective_depth: 0, complete: true }
}
