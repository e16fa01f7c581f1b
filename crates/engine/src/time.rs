//! Shares out a game clock. Nothing here reads the time, so wall time and board time use it alike.

use std::time::Duration;

/// The time for a move when nothing limits it.
pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(3);

/// The most moves that the remaining time is spread over.
const HORIZON: u32 = 20;

/// Longer clocks count as this long, so that no sum overflows.
const LONGEST: Duration = Duration::from_secs(10 * 366 * 24 * 3600);

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    /// Added after each move.
    pub increment: Duration,
    /// Moves until more time is given, this one included.
    pub moves_to_go: Option<u32>,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// No iteration starts after this.
    pub soft: Duration,
    /// The search stops at this.
    pub hard: Duration,
}

impl Budget {
    /// Uses all of this time.
    pub const fn fixed(time: Duration) -> Self {
        Self { soft: time, hard: time }
    }

    /// The stricter of each limit.
    pub fn min(self, other: Self) -> Self {
        Self { soft: self.soft.min(other.soft), hard: self.hard.min(other.hard) }
    }

    /// What is left after this time.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn less(self, spent: Duration) -> Self {
        Self { soft: self.soft.saturating_sub(spent), hard: self.hard.saturating_sub(spent) }
    }
}

/// How far a search is from making up its mind, which stretches its soft limit.
pub(crate) struct Doubt<Move> {
    /// The last iteration's best move and score.
    last: Option<(Move, i16)>,
    /// In percent of the soft limit. Half of it fades with each iteration.
    extra: u32,
}

impl<Move: PartialEq> Doubt<Move> {
    /// What a change of the best move adds, and the most that a fall of the score does. A
    /// centipawn adds one.
    const CHANGE: u32 = 80;
    /// The soft limit's part that a search with no doubt uses.
    const SURE: u32 = 80;

    pub fn new() -> Self {
        Self { last: None, extra: 0 }
    }

    pub fn note(&mut self, best: Move, score: i16) {
        if let Some((earlier, before)) = &self.last {
            let fall = before.saturating_sub(score).max(0).unsigned_abs();
            let changed = u32::from(*earlier != best) * Self::CHANGE;
            self.extra = self.extra / 2 + changed + u32::from(fall).min(Self::CHANGE);
        }
        self.last = Some((best, score));
    }

    /// A fixed time is neither cut nor stretched.
    pub fn soft_limit(&self, budget: Budget) -> Duration {
        if budget.soft >= budget.hard {
            return budget.soft;
        }
        (budget.soft / 100).saturating_mul(Self::SURE + self.extra).min(budget.hard)
    }
}

impl Clock {
    /// The budget for the next move. `overhead` is what each move loses outside the search.
    ///
    /// ```
    /// use std::time::Duration;
    /// use cellmate_engine::time::Clock;
    ///
    /// let clock = Clock { remaining: Duration::from_secs(60), ..Clock::default() };
    /// let budget = clock.allocate(Duration::ZERO);
    /// assert_eq!((budget.soft.as_millis(), budget.hard.as_millis()), (1800, 9000));
    /// ```
    pub fn allocate(self, overhead: Duration) -> Budget {
        let [remaining, increment, overhead] =
            [self.remaining, self.increment, overhead].map(|time| time.min(LONGEST));
        let moves = self.moves_to_go.unwrap_or(u32::MAX).max(1);
        let horizon = moves.min(HORIZON);
        let usable = remaining.saturating_sub(overhead);
        // Later moves lose the overhead too, unless the increment pays for it.
        let reserve = overhead.saturating_sub(increment) * (horizon - 1);
        let share = usable.saturating_sub(reserve) / horizon + increment * 3 / 4;
        let most = if moves == 1 { usable * 9 / 10 } else { usable / 2 };
        let hard = (share * 3).min(most);
        // The iteration under way at the soft limit brings the average near the share.
        Budget { soft: (share * 3 / 5).min(hard), hard }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The soft limit after these iterations, of a budget of 1 s that may take 3.
    fn soft_millis(iterations: &[(char, i16)], hard: u64) -> u128 {
        let mut doubt = Doubt::new();
        iterations.iter().for_each(|&(best, score)| doubt.note(best, score));
        let budget = Budget { soft: Duration::from_secs(1), hard: Duration::from_secs(hard) };
        doubt.soft_limit(budget).as_millis()
    }

    #[test]
    fn a_new_best_move_or_a_falling_score_gets_more_time_for_a_while() {
        assert_eq!(soft_millis(&[('a', 10), ('a', 60)], 3), 800);
        assert_eq!(soft_millis(&[('a', 10), ('b', 10)], 3), 1600);
        assert_eq!(soft_millis(&[('a', 10), ('a', -30)], 3), 1200);
        assert_eq!(soft_millis(&[('a', 10), ('b', 10), ('b', 10), ('b', 10)], 3), 1000);
        assert_eq!(soft_millis(&[('a', 16000), ('b', 0), ('c', -16000)], 3), 3000);
    }

    #[test]
    fn a_fixed_time_stays() {
        assert_eq!(soft_millis(&[('a', 10), ('a', 10)], 1), 1000);
        assert_eq!(soft_millis(&[('a', 10), ('b', -90)], 1), 1000);
    }
}
