//! Time allocation.

use std::time::Duration;

use cellmate_engine::time::Clock;
use proptest::prelude::*;

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn a_budget_never_reaches_the_flag(
        remaining in prop_oneof![0..2000u64, any::<u64>()],
        increment in prop_oneof![0..2000u64, any::<u64>()],
        moves_to_go in proptest::option::of(prop_oneof![0..3u32, any::<u32>()]),
        overhead in 0..500u64,
    ) {
        let [remaining, increment, overhead] =
            [remaining, increment, overhead].map(Duration::from_millis);
        let budget = Clock { remaining, increment, moves_to_go }.allocate(overhead);
        prop_assert!(budget.soft <= budget.hard);
        prop_assert!(budget.hard <= remaining.saturating_sub(overhead));
    }
}

#[test]
fn a_long_game_is_survived_even_if_every_move_runs_to_its_hard_limit() {
    let overhead = Duration::from_millis(30);
    let increment = Duration::from_millis(100);
    let mut clock = Clock { remaining: Duration::from_secs(10), increment, moves_to_go: None };
    for _ in 0..500 {
        let spent = clock.allocate(overhead).hard + overhead;
        assert!(overhead < spent && spent < clock.remaining);
        clock.remaining = clock.remaining - spent + increment;
    }
}
