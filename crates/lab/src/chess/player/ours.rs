//! One of our cores as a player.

use std::time::Duration;

use cellmate_engine::chess::{Driver, Game, Limits};
use cellmate_engine::time::Budget;
use shakmaty::{ByColor, Position};

use super::{Choice, Failure, Player};
use crate::Error;
use crate::contest::{Limit, Timer};

/// What a move on a real clock loses outside the search.
const OVERHEAD: Duration = Duration::from_millis(10);

pub struct Ours {
    pub driver: Driver,
    /// Nodes a second of board time; `None` for wall time.
    pub speed: Option<f64>,
}

impl Player for Ours {
    fn new_game(&mut self, _opening: &Game, _timer: &Timer, seed: u32) -> Result<(), Failure> {
        self.driver.new_game();
        self.driver.set_seed(seed);
        Ok(())
    }

    fn think(&mut self, game: &Game, timers: &ByColor<Timer>) -> Result<Choice, Failure> {
        let Timer { limit, clock, .. } = timers[game.position().turn()];
        let timed = |budget| match self.speed {
            Some(speed) => Limits::board_time(budget, speed),
            None => Limits::time(budget),
        };
        let limits = match limit {
            Limit::Clock(_) => timed(clock.allocate(OVERHEAD)),
            Limit::MoveTime(time) => timed(Budget::fixed(time)),
            Limit::Nodes(nodes) => Limits::nodes(nodes),
            Limit::Depth(depth) => Limits::depth(depth),
        };
        let found = self.driver.search(game, &limits);
        let found = found.map_err(|error| Failure::Broken(Error::player("our core", error)))?;
        let board_time =
            self.speed.map(|speed| Duration::from_secs_f64(found.nodes as f64 / speed));
        let line = &found.lines[0];
        Ok(Choice {
            played: line.moves[0],
            score: Some(line.score),
            depth: Some(line.depth),
            spent: limit.is_time().then(|| board_time.unwrap_or(found.elapsed)),
        })
    }
}
