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
    pub(crate) fn less(self, spent: Duration) -> Self {
        Self { soft: self.soft.saturating_sub(spent), hard: self.hard.saturating_sub(spent) }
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
