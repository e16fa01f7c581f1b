//! The table's second level.

use cellmate_engine::chess::{Driver, Game, Limits, bench};
use cellmate_link::chess::{Build, Command, MAX_DEPTH, Reply};
use cellmate_model::chess::ChessModel;
use cellmate_sim::{chess::ChessCore, designs::Chess, port::Simulated};
use shakmaty::Position;

use crate::{
    lockstep::varied_positions,
    pair::{Pair, position},
    ragged::Ragged,
};

fn model(memory_bits: u8) -> ChessModel {
    let mut build = Build::ENGINE;
    build.memory_bits = memory_bits;
    ChessModel::of(build)
}

#[test]
fn the_memorys_timing_changes_no_node() {
    // The small one is crowded, so entries give way in it.
    for bits in [Build::MIN_MEMORY_BITS, Build::MAX_MEMORY_BITS] {
        let mut pair = Pair::with_memory(Ragged::new(bits, 1), model(bits));
        for (position, searches) in varied_positions(3, bits.into()).into_iter().zip([4, 1, 3]) {
            pair.set_searches(searches);
            pair.set(&position);
            pair.search(MAX_DEPTH, 50_000);
            pair.search(MAX_DEPTH, 5_000);
            pair.tell(Command::ClearTables);
            pair.search(MAX_DEPTH, 5_000);
        }
        assert!(pair.gateware.memory().reads > 5_000);
    }
}

#[test]
fn a_core_with_no_memory_searches_alike() {
    let mut pair = Pair::with_memory((), model(0));
    assert!(matches!(pair.ask(Command::Identify), Reply::Identity(_)));
    for (position, searches) in varied_positions(2, 5).into_iter().zip([1, 4]) {
        pair.set_searches(searches);
        pair.set(&position);
        pair.search(MAX_DEPTH, 60_000);
    }
}

#[test]
#[ignore = "takes minutes"]
fn searches_of_two_million_nodes_are_alike() {
    let mut steady = Pair::new();
    let mut ragged =
        Pair::with_memory(Ragged::new(Build::MAX_MEMORY_BITS, 2), ChessModel::default());
    steady.set_searches(Build::ENGINE.searches);
    ragged.set_searches(Build::ENGINE.searches);
    for fen in bench::POSITIONS.iter().step_by(7) {
        steady.set(&position(fen));
        ragged.set(&position(fen));
        let found = steady.search(MAX_DEPTH, 2_000_000);
        assert_eq!((found.nodes, &found), (2_000_000, &ragged.search(MAX_DEPTH, 2_000_000)));
    }
}

#[test]
fn damaged_entries_cause_no_illegal_move_and_no_hang() {
    // These bits leave the tag and the epoch alone, so the damage is believed.
    for damage in [(1 << 36) - 1, 0x3ff << 23, u64::MAX] {
        let mut memory = Ragged::new(Build::MIN_MEMORY_BITS, damage);
        memory.damage = Some((damage, 2));
        let mut damaged = Driver::direct(Simulated::<Chess, _>::with_memory(memory)).unwrap();
        let mut sound = Driver::direct(model(Build::MIN_MEMORY_BITS)).unwrap();
        let (mut game, mut differs) = (Game::new(position(bench::POSITIONS[8])), false);
        let limits = Limits { nodes: Some(20_000), ..Limits::depth(7) };
        for _ in 0..8 {
            // The driver fails on a move that the rules do not allow.
            let found = damaged.search(&game, &limits).unwrap();
            differs |= found.nodes != sound.search(&game, &limits).unwrap().nodes;
            game.play(found.best().unwrap());
            assert!(!game.position().is_game_over());
        }
        assert!(differs);
    }
}

#[test]
fn a_new_game_forgets_all_within_ten_milliseconds_at_45_mhz() {
    let mut pair = Pair::new();
    let fresh = pair.search(8, 0);
    assert!(pair.search(8, 0).nodes < fresh.nodes);
    let before = pair.gateware.cycles();
    pair.tell(Command::NewGame);
    println!("a new game takes {} cycles", pair.gateware.cycles() - before);
    assert!(pair.gateware.cycles() - before <= 450_000);
    assert_eq!(pair.search(8, 0), fresh);
}

/// A long search asks the memory more often than the bench does, and a table that is kept answers more.
#[test]
#[ignore = "takes minutes"]
fn cycles_a_node_in_games_at_100_ms_a_move() {
    let mut driver = Driver::direct(ChessCore::default()).unwrap();
    driver.set_searches(Build::ENGINE.searches.into());
    let limits = Limits { cycles: Some(4_500_000), ..Limits::default() };
    let (mut nodes, mut cycles) = (0, 0);
    for mut game in bench::games().skip(2).step_by(4) {
        driver.new_game();
        for _ in 0..4 {
            let found = driver.search(&game, &limits).unwrap();
            (nodes, cycles) = (nodes + found.nodes, cycles + driver.cycles().unwrap());
            game.play(found.best().unwrap());
        }
    }
    println!("{cycles} cycles, {nodes} nodes: {:.2}", cycles as f64 / nodes as f64);
    assert!(10 * cycles <= 33 * nodes);
}
