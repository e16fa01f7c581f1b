//! Those who play in a match: a core of ours, or another program.

mod dialect;
mod external;
mod ours;
mod uci;
mod xboard;

use std::time::Duration;

use cellmate_engine::chess::Game;
use cellmate_link::chess::Score;
pub(super) use external::External;
pub use external::{Engine, Protocol};
pub(super) use ours::Ours;
use shakmaty::{ByColor, Move};

use crate::Error;
use crate::contest::Timer;
use crate::process::Silence;

pub(super) trait Player {
    fn new_game(&mut self, opening: &Game, timer: &Timer, seed: u32) -> Result<(), Failure>;

    /// Chooses a legal move in a game that is not over.
    fn think(&mut self, game: &Game, timers: &ByColor<Timer>) -> Result<Choice, Failure>;

    /// The player has forfeited, and cannot be trusted as it is.
    fn abandon(&mut self) {}
}

pub(super) struct Choice {
    pub played: Move,
    pub score: Option<Score>,
    pub depth: Option<u8>,
    /// `None` under a limit that is no time, so that such games repeat to the byte.
    pub spent: Option<Duration>,
}

impl Choice {
    /// The comment that match runners write, such as `+0.31/12 0.104s`.
    pub fn comment(&self) -> Option<String> {
        let score = self.score.map(|score| {
            let score = match score.mate_in_moves() {
                Some(moves) => format!("{}M{}", if moves > 0 { '+' } else { '-' }, moves.abs()),
                None => format!("{:+.2}", f64::from(score.0) / 100.0),
            };
            format!("{score}/{}", self.depth.unwrap_or(0))
        });
        let time = self.spent.map(|spent| format!("{:.3}s", spent.as_secs_f64()));
        score.into_iter().chain(time).reduce(|score, time| format!("{score} {time}"))
    }
}

/// Why a player made no move. All but `Broken` lose the game.
#[derive(Debug)]
pub(super) enum Failure {
    Resigned,
    Late,
    Crashed(String),
    Misbehaved(String),
    /// Our own core failed, which ends the job.
    Broken(Error),
}

impl From<Silence> for Failure {
    fn from(silence: Silence) -> Self {
        match silence {
            Silence::Late => Self::Late,
            Silence::Ended(status) => Self::Crashed(status),
        }
    }
}
