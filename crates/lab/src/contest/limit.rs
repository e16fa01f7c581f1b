//! What ends a player's thinking, and the clock that keeps it.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use cellmate_engine::time::Clock;

/// A day: no engine's integer of milliseconds overflows, nor any deadline.
const LONGEST_SECONDS: f64 = 86_400.0;

/// A game clock, written `[MOVES/]SECONDS[+INCREMENT]`. The seconds may be `MINUTES:SECONDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The base time is given again after every so many moves.
    pub moves: Option<NonZeroU32>,
    pub base: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds = |text: &str| {
            let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
            let (minutes, seconds): (u32, f64) =
                (minutes.trim().parse().ok()?, seconds.trim().parse().ok()?);
            let total = 60.0 * f64::from(minutes) + seconds;
            (seconds >= 0.0 && total <= LONGEST_SECONDS).then(|| Duration::from_secs_f64(total))
        };
        let read = || {
            let (moves, time) = match text.split_once('/') {
                Some((moves, time)) => (Some(moves.trim().parse().ok()?), time),
                None => (None, text),
            };
            let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
            let base = seconds(base).filter(|base| base.as_millis() > 0)?;
            Some(Self { moves, base, increment: seconds(increment)? })
        };
        read().ok_or("a clock is [MOVES/]SECONDS[+INCREMENT], up to a day, such as 10+0.1 or 40/60")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
        write!(f, "{}", self.base.as_secs_f64())?;
        if self.increment.is_zero() {
            return Ok(());
        }
        write!(f, "+{}", self.increment.as_secs_f64())
    }
}

/// What ends one side's thinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Clock(TimeControl),
    MoveTime(Duration),
    Nodes(u64),
    Depth(u8),
}

impl Limit {
    pub fn is_time(self) -> bool {
        matches!(self, Self::Clock(_) | Self::MoveTime(_))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clock(control) => control.fmt(f),
            Self::MoveTime(time) => write!(f, "{} ms a move", time.as_millis()),
            Self::Nodes(nodes) => write!(f, "{nodes} nodes a move"),
            Self::Depth(depth) => write!(f, "depth {depth}"),
        }
    }
}

/// One side's limit as a game goes on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    pub limit: Limit,
    /// Empty under a limit that is no time.
    pub clock: Clock,
    grace: Duration,
}

impl Timer {
    /// `grace` is how far a move may overrun its time, or how long it may take when it has none.
    pub fn new(limit: Limit, grace: Option<Duration>) -> Self {
        let clock = match limit {
            Limit::Clock(TimeControl { moves, base, increment }) => {
                Clock { remaining: base, increment, moves_to_go: moves.map(u32::from) }
            }
            Limit::MoveTime(time) => Clock { remaining: time, ..Clock::default() },
            Limit::Nodes(_) | Limit::Depth(_) => Clock::default(),
        };
        let grace = grace.unwrap_or(Duration::from_secs(if limit.is_time() { 1 } else { 60 }));
        Self { limit, clock, grace }
    }

    /// A move that takes longer than this loses the game.
    pub fn allowance(&self) -> Duration {
        self.clock.remaining + self.grace
    }

    pub fn charge(&mut self, spent: Duration) {
        let Limit::Clock(control) = self.limit else { return };
        let clock = &mut self.clock;
        clock.remaining = clock.remaining.saturating_sub(spent) + clock.increment;
        clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
        if clock.moves_to_go == Some(0) {
            clock.moves_to_go = control.moves.map(u32::from);
            clock.remaining += control.base;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_are_read_as_match_runners_write_them() {
        for (text, same) in [("10+0.1", "10+0.1"), ("40/1:30", "40/90"), (" 0.5 + 0", "0.5")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), same);
        }
        for text in ["", "0", "0/10", "-1", "1:-5", "10+-1", "nan", "inf", "1e9", "10s", "10+0,1"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_its_next_period() {
        let mut timer = Timer::new(Limit::Clock("2/10+1".parse().unwrap()), None);
        let after = [3, 4, 20].map(|seconds| {
            timer.charge(Duration::from_secs(seconds));
            (timer.clock.remaining.as_secs(), timer.clock.moves_to_go)
        });
        assert_eq!(after, [(8, Some(1)), (15, Some(2)), (1, Some(1))]);
    }
}
