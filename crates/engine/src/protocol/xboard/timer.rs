//! XBoard's time controls, which the engine must remember between moves.

use std::time::Duration;

use shakmaty::Chess;

use super::Level;
use crate::{
    chess::Limits,
    protocol::options::Options,
    time::{Budget, Clock, DEFAULT_MOVE_TIME},
};

#[derive(Clone, Copy)]
enum Rule {
    Level(Level),
    PerMove(Duration),
}

#[derive(Default)]
pub struct Timer {
    pub depth: Option<u8>,
    /// When set, this many nodes count as a second.
    pub node_rate: Option<u64>,
    pub remaining: Option<Duration>,
    rule: Option<Rule>,
    /// The ply at which the count of moves to the time control starts.
    first_ply: usize,
}

impl Timer {
    pub fn set_level(&mut self, level: Level, ply: usize) {
        (self.rule, self.remaining) = (Some(Rule::Level(level)), Some(level.base));
        self.first_ply = ply;
    }

    pub fn set_move_time(&mut self, time: Duration) {
        self.rule = Some(Rule::PerMove(time));
    }

    /// The time control lasts from game to game; the other limits do not.
    pub fn new_game(&mut self) {
        let remaining = self.level().map(|level| level.base);
        *self = Self { rule: self.rule, remaining, ..Self::default() };
    }

    pub fn new_position(&mut self) {
        self.first_ply = 0;
    }

    pub fn limits(&self, position: &Chess, ply: usize, options: &Options) -> Limits {
        let clock = self.remaining.map(|remaining| Clock {
            remaining,
            increment: self.level().map_or(Duration::ZERO, |level| level.increment),
            moves_to_go: self.moves_to_go(ply),
        });
        let in_nodes = |budget| self.node_rate.map(|rate| Limits::board_time(budget, rate as f64));
        let limits = match (self.rule, clock) {
            (Some(Rule::PerMove(time)), _) => in_nodes(Budget::fixed(time))
                .unwrap_or_else(|| Limits::time(options.budget_within(time))),
            (_, Some(clock)) => in_nodes(clock.allocate(Duration::ZERO))
                .unwrap_or_else(|| Limits::time(options.budget(clock, position))),
            _ if self.depth.is_some() => Limits::default(),
            _ => Limits::time(Budget::fixed(DEFAULT_MOVE_TIME)),
        };
        Limits { depth: self.depth, ..limits }
    }

    /// Keeps the clock after the engine's move at this ply, for a GUI that sends no `time`.
    pub fn spend(&mut self, ply: usize, wall_time: Duration, nodes: u64) {
        let by_nodes = |rate| crate::protocol::seconds(nodes as f64 / rate as f64);
        let spent = self.node_rate.map_or(wall_time, by_nodes);
        let gained = self.level().map_or(Duration::ZERO, |level| match self.moves_to_go(ply) {
            Some(1) => level.increment + level.base,
            _ => level.increment,
        });
        self.remaining =
            self.remaining.map(|left| left.saturating_sub(spent).saturating_add(gained));
    }

    fn level(&self) -> Option<Level> {
        match self.rule {
            Some(Rule::Level(level)) => Some(level),
            _ => None,
        }
    }

    fn moves_to_go(&self, ply: usize) -> Option<u32> {
        let moves = self.level()?.moves;
        let made = (ply.saturating_sub(self.first_ply) / 2) as u32;
        Some(moves - made.checked_rem(moves)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::Backend;

    const TWO_IN_TEN: Level =
        Level { moves: 2, base: Duration::from_secs(10), increment: Duration::ZERO };

    #[test]
    fn moves_to_go_count_from_the_level_command() {
        let mut timer = Timer::default();
        timer.set_level(TWO_IN_TEN, 3);
        let counts = [3, 4, 5, 6, 7].map(|ply| timer.moves_to_go(ply));
        assert_eq!(counts, [2, 2, 1, 1, 2].map(Some));
    }

    #[test]
    fn the_clock_runs_down_and_is_refilled_at_the_control() {
        let mut timer = Timer::default();
        timer.set_level(TWO_IN_TEN, 0);
        timer.spend(0, Duration::from_secs(4), 0);
        assert_eq!(timer.remaining, Some(Duration::from_secs(6)));
        timer.spend(2, Duration::from_secs(5), 0);
        assert_eq!(timer.remaining, Some(Duration::from_secs(11)));
        timer.new_game();
        assert_eq!(timer.remaining, Some(TWO_IN_TEN.base));
    }

    #[test]
    fn with_no_time_control_a_move_takes_three_seconds() {
        let limits = Timer::default().limits(&Chess::default(), 0, &Options::new(Backend::Model));
        assert_eq!(limits.time, Some(Budget::fixed(Duration::from_secs(3))));
    }
}
