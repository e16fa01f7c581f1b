//! What `INFO` lines set: the rule, the limits and the analysis.

use std::time::Duration;

use cellmate_formats::excerpt;
use cellmate_link::gomoku::Rule;

use crate::{
    gomoku::Limits,
    time::{Budget, Clock, DEFAULT_MOVE_TIME},
};

/// What a move loses outside the search.
const OVERHEAD: Duration = Duration::from_millis(25);

/// The `time_left` of a game with no clock.
const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);

#[derive(Debug, Default)]
pub struct Settings {
    /// The cause if the rule is one that we lack.
    rule: Option<Result<Rule, String>>,
    turn: Option<Duration>,
    /// Zero is no limit.
    game: Option<Duration>,
    left: Option<Duration>,
    /// Whether `left` has come since the last move. Yixin-Board sends `START` after it.
    left_is_news: bool,
    increment: Duration,
    nodes: Option<u64>,
    pub depth: Option<u8>,
    /// Whether each iteration gets analysis lines.
    pub detail: bool,
    /// A bad value, which the protocol lets us report only at the next request for a move.
    fault: Option<String>,
}

impl Settings {
    pub fn set(&mut self, key: &str, value: &str) {
        let key = key.to_ascii_lowercase();
        let number = value.parse::<i128>().map(|number| number.clamp(-1, u64::MAX.into()));
        let number = number.map(|number| u64::try_from(number).ok());
        let time = |milliseconds| Some(Duration::from_millis(milliseconds).min(UNLIMITED));
        match (key.as_str(), number) {
            ("rule", Ok(Some(0))) => self.rule = Some(Ok(Rule::Freestyle)),
            ("rule", Ok(Some(1))) => self.rule = Some(Ok(Rule::Standard)),
            ("rule", _) => {
                let known = "the rules are 0 (five or more) and 1 (exactly five)";
                self.rule = Some(Err(format!("rule {} is not supported: {known}", excerpt(value))));
            }
            ("timeout_turn", Ok(Some(milliseconds))) => self.turn = time(milliseconds),
            ("timeout_match", Ok(Some(milliseconds))) => self.game = time(milliseconds),
            ("time_left", Ok(milliseconds)) => {
                (self.left, self.left_is_news) = (time(milliseconds.unwrap_or(0)), true);
            }
            ("time_increment", Ok(Some(milliseconds))) => {
                self.increment = time(milliseconds).unwrap_or_default();
            }
            ("max_node", Ok(nodes)) => self.nodes = nodes.filter(|&nodes| nodes != 0),
            ("max_depth", Ok(plies)) => {
                self.depth = plies.filter(|&plies| plies != 0).map(|plies| plies.min(255) as u8);
            }
            ("show_detail", Ok(level)) => self.detail = level > Some(0),
            ("timeout_turn" | "timeout_match" | "time_left" | "max_node" | "max_depth", _) => {
                let value = excerpt(value);
                self.fault = Some(format!("INFO {key} needs a number from 0, not `{value}`"));
            }
            _ => {}
        }
    }

    pub fn new_game(&mut self) {
        self.left = self.left.filter(|_| self.left_is_news);
    }

    /// Keeps the clock for a manager that sends no `time_left`.
    pub fn charge(&mut self, spent: Duration) {
        self.left = self.remaining().map(|left| left.saturating_sub(spent));
        self.left_is_news = false;
    }

    pub fn for_move(&mut self, level: u8) -> Result<(Rule, Limits), String> {
        let rule = self.rule.clone().unwrap_or(Ok(Rule::Freestyle))?;
        let limits = Limits { level, nodes: self.nodes, soft_nodes: None, time: self.budget() };
        self.fault.take().map_or(Ok((rule, limits)), Err)
    }

    fn remaining(&self) -> Option<Duration> {
        let limited = self.game != Some(Duration::ZERO);
        self.left.or(self.game).filter(|&left| limited && left < UNLIMITED)
    }

    fn budget(&self) -> Option<Budget> {
        let turn = self.turn.map(|time| Budget::fixed((time * 9 / 10).saturating_sub(OVERHEAD)));
        let increment = self.increment;
        let clock =
            self.remaining().map(|remaining| Clock { remaining, increment, moves_to_go: None });
        let game = clock.map(|clock| clock.allocate(OVERHEAD));
        let unlimited = self.nodes.is_none() && self.depth.is_none();
        let fallback = unlimited.then_some(Budget::fixed(DEFAULT_MOVE_TIME));
        turn.into_iter().chain(game).reduce(Budget::min).or(fallback)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hard_milliseconds(lines: &[(&str, &str)], spent: u64) -> u128 {
        let mut settings = Settings::default();
        lines.iter().for_each(|(key, value)| settings.set(key, value));
        settings.charge(Duration::from_millis(spent));
        settings.budget().unwrap().hard.as_millis()
    }

    #[test]
    fn the_stricter_of_the_two_clocks_counts() {
        let turn = ("timeout_turn", "1000");
        assert_eq!(hard_milliseconds(&[], 0), 3000);
        assert_eq!(hard_milliseconds(&[turn], 0), 875);
        assert_eq!(hard_milliseconds(&[("timeout_turn", "0")], 0), 0);
        assert_eq!(hard_milliseconds(&[("time_left", "2147483647")], 0), 3000);
        assert_eq!(hard_milliseconds(&[turn, ("timeout_match", "0"), ("time_left", "0")], 0), 875);
        assert_eq!(hard_milliseconds(&[turn, ("time_left", "2500")], 0), 300);
        assert_eq!(hard_milliseconds(&[turn, ("timeout_match", "9500")], 7000), 300);
        assert_eq!(hard_milliseconds(&[turn, ("time_left", "-40")], 0), 0);
        assert!(hard_milliseconds(&[("timeout_turn", "99999999999999999999")], 0) > 1 << 30);
        assert_eq!(hard_milliseconds(&[("time_left", "2025"), ("time_increment", "100")], 0), 525);
    }

    #[test]
    fn a_new_game_keeps_only_a_clock_that_has_just_been_sent() {
        let mut settings = Settings::default();
        settings.set("timeout_match", "9000");
        settings.set("time_left", "500");
        settings.new_game();
        assert_eq!(settings.remaining(), Some(Duration::from_millis(500)));
        settings.charge(Duration::ZERO);
        settings.new_game();
        assert_eq!(settings.remaining(), Some(Duration::from_millis(9000)));
    }
}
