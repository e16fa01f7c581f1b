//! Several searches at once.

use cellmate_engine::chess::{Driver, Game, Limits, bench, convert::move_from_link};
use cellmate_link::chess::{Build, Command, MAX_DEPTH, Register, Reply};
use cellmate_model::chess::ChessModel;
use cellmate_sim::chess::ChessCore;

use crate::{
    lockstep::varied_positions,
    pair::{Pair, position},
};

const MOST: u8 = Build::ENGINE.searches;

#[test]
fn the_bench_takes_at_most_three_cycles_a_node_with_all_searches_and_twelve_with_one() {
    let mut driver = Driver::direct(ChessCore::default()).unwrap();
    for (searches, most) in [(1, 12), (MOST, 3)] {
        driver.set_searches(searches.into());
        let work = bench::run(&mut driver, bench::DEPTH).unwrap();
        println!("{searches}: {} cycles, {} nodes", work.cycles, work.nodes);
        assert!(work.cycles <= most * work.nodes);
    }
}

#[test]
fn the_model_counts_the_laps_that_the_gateware_takes() {
    let game = Game::new(position(bench::POSITIONS[3]));
    let mut drivers = [Driver::direct(ChessModel::default()), Driver::direct(ChessCore::default())];
    for searches in [1, MOST] {
        let [planned, taken] = drivers.each_mut().map(|driver| {
            let driver = driver.as_mut().unwrap();
            driver.set_searches(searches.into());
            driver.search(&game, &Limits::nodes(30_000)).unwrap();
            driver.cycles().unwrap()
        });
        assert!((planned..planned * 11 / 10).contains(&taken), "{planned} planned, {taken} taken");
    }
}

#[test]
fn the_position_and_its_evaluation_are_intact_wherever_the_searches_stop() {
    let (mut pair, mut random) = (Pair::new(), fastrand::Rng::with_seed(12));
    pair.set_searches(MOST);
    for start in varied_positions(40, 13) {
        pair.set(&start);
        let before = [Command::Evaluate, Command::ReadKey].map(|command| pair.ask(command));
        let found = pair.search(random.u8(1..=9), random.u64(1..1500));
        assert_eq!(
            [Command::ReadKey, Command::Evaluate].map(|command| pair.ask(command)),
            [before[1], before[0]]
        );
        pair.commit(move_from_link(found.best, &start).unwrap());
        pair.search(MAX_DEPTH, 300);
        assert!(matches!(pair.ask(Command::TakeBack), Reply::Played(_)));
        assert_eq!(pair.ask(Command::Evaluate), before[0]);
    }
}

#[test]
fn the_tables_fill_is_the_same_when_a_helper_stops_just_as_the_main_search_leaves_its_root() {
    let mut pair = Pair::new();
    pair.set_searches(MOST);
    pair.set_memory_bits(0);
    for start in varied_positions(24, 14) {
        pair.set(&start);
        pair.tell(Command::ClearTables);
        let iteration_ends = pair.search(3, 0).nodes;
        pair.tell(Command::ClearTables);
        pair.search(3, iteration_ends);
    }
}

#[test]
fn each_search_finds_the_repetitions_of_the_game_and_of_its_own_line() {
    let mut pair = Pair::new();
    pair.set_searches(MOST);
    pair.set(&position("6k1/8/8/8/8/8/q7/4N2K w - -"));
    pair.play("h1g1 g8h8 g1h1 h8g8");
    assert_eq!(pair.search(8, 0).score.0, 0);
    // Only a perpetual check saves White.
    pair.set(&position("6k1/6p1/8/7Q/8/1r6/r3q1PP/7K w - -"));
    pair.search(MAX_DEPTH, 20_000);
    pair.set(&position("8/8/3k4/1p1p1p1p/1P1P1P1P/8/3K4/8 w - -"));
    assert_eq!(pair.search(MAX_DEPTH, 20_000).score.0, 0);
}

#[test]
fn a_lower_level_has_no_helpers() {
    let found = [1, MOST].map(|searches| {
        let mut pair = Pair::new();
        pair.set_searches(searches);
        pair.write(Register::Skill, 6);
        pair.search(MAX_DEPTH, 0)
    });
    assert_eq!(found[0], found[1]);
}

#[test]
fn helpers_bring_the_main_search_to_a_depth_in_fewer_cycles() {
    let [alone, helped] = [1, MOST].map(|searches| {
        let mut driver = Driver::direct(ChessModel::default()).unwrap();
        driver.set_searches(searches.into());
        bench::run(&mut driver, 13).unwrap().cycles
    });
    assert!(helped < alone, "{helped} cycles with helpers, and {alone} alone");
}
