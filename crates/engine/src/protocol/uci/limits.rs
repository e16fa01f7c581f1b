//! From the fields of `go` to a search's limits.

use shakmaty::{Chess, Position};

use super::Go;
use crate::{
    chess::Limits,
    protocol::options::Options,
    time::{Budget, Clock, DEFAULT_MOVE_TIME},
};

/// How far past a mate's own length `go mate` looks with pruning on, which is far quicker.
const MATE_SLACK_PLIES: u16 = 8;

pub fn of(go: &Go, position: &Chess, options: &Options) -> Limits {
    let side = usize::from(position.turn().is_black());
    // With only the opponent's clock given, ours is likely to be much the same.
    let on_clock = go.time[side].or(go.time[1 - side]).map(|remaining| {
        let clock = Clock { remaining, increment: go.increment[side], moves_to_go: go.moves_to_go };
        options.budget(clock, position)
    });
    let per_move = go.move_time.map(|time| options.budget_within(time));
    let mate_depth = go.mate.map(|moves| (moves.min(100) * 2 + MATE_SLACK_PLIES) as u8);
    let depth = go.depth.or(mate_depth);
    let unlimited = depth.is_none() && go.nodes.is_none();
    let time = on_clock.into_iter().chain(per_move).reduce(Budget::min);
    let time = time.or(unlimited.then_some(Budget::fixed(DEFAULT_MOVE_TIME)));
    Limits {
        depth,
        nodes: go.nodes,
        mate: go.mate,
        time: time.filter(|_| !go.infinite),
        ..Limits::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        backend::Backend,
        protocol::{
            options::Name,
            uci::{Command, parse},
        },
    };

    /// The soft and hard limits in milliseconds, for White at the start.
    fn times(line: &str, options: &[(Name, &str)]) -> Option<(u128, u128)> {
        let Command::Go(go) = parse(line) else { panic!("{line}") };
        let mut chosen = Options::new(Backend::Model);
        options.iter().for_each(|&(name, value)| chosen.set(name, value).unwrap());
        let budget = of(&go, &Chess::default(), &chosen).time?;
        Some((budget.soft.as_millis(), budget.hard.as_millis()))
    }

    #[test]
    fn only_a_bare_go_takes_three_seconds() {
        for line in ["go", "go ponder", "go searchmoves e2e4", "go depth x"] {
            assert_eq!(times(line, &[]), Some((3000, 3000)), "{line}");
        }
        for line in ["go infinite", "go depth 9", "go nodes 9", "go mate 2"] {
            assert_eq!(times(line, &[]), None, "{line}");
        }
    }

    #[test]
    fn zero_or_less_is_no_time() {
        for line in ["go wtime -1500 btime 9000", "go wtime 0", "go btime 0", "go movetime -1"] {
            assert_eq!(times(line, &[]), Some((0, 0)), "{line}");
        }
    }

    #[test]
    fn fields_count_in_any_order_and_the_strictest_wins() {
        let none = [(Name::Overhead, "0")];
        assert_eq!(times("go binc 7 movestogo 10 btime 1 wtime 10000", &none), Some((600, 3000)));
        assert_eq!(times("go winc 400 wtime 20000 movestogo 0", &none), Some((780, 3900)));
        assert_eq!(times("go wtime 20000 movetime 1000", &none), Some((600, 1000)));
    }

    #[test]
    fn the_options_change_the_time() {
        assert_eq!(times("go movetime 1000", &[(Name::Overhead, "200")]), Some((800, 800)));
        assert_eq!(times("go wtime 22000", &[(Name::Overhead, "100")]), Some((600, 3000)));
        let pondering = [(Name::Overhead, "0"), (Name::Ponder, "true")];
        assert_eq!(times("go wtime 20000", &pondering), Some((750, 3000)));
    }
}
