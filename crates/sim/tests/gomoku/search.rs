//! The search: the same reports as the model's, and the right moves.

use std::collections::BTreeSet;

use cellmate_link::{
    Core,
    gomoku::{Cell, Command, MAX_LEVEL, Outcome, Register, Reply, Rule},
};
use cellmate_model::gomoku::CYCLES_PER_NODE;
use cellmate_sim::recorder::Recorder;

use crate::lockstep::{Lockstep, cells};

/// Plays a game from a random start, and returns the gateware's nodes and cycles.
fn self_play(both: &mut Lockstep, seed: u64, nodes: u64, plies: usize) -> [u64; 2] {
    let mut random = fastrand::Rng::with_seed(seed);
    both.rewind();
    both.write(Register::NodeLimit, nodes);
    let [left, top] = [(); 2].map(|()| random.u8(..=both.size - 7));
    for _ in 0..4 {
        both.ask(Command::Place(Cell::new(left + random.u8(..7), top + random.u8(..7))));
    }
    let mut totals = [0; 2];
    for _ in 0..plies {
        if both.status().outcome == Outcome::Ongoing {
            let choice = both.search(MAX_LEVEL);
            totals = [totals[0] + choice.nodes, totals[1] + cycles(both)];
            both.place(choice.cell);
        }
    }
    totals
}

fn cycles(both: &mut Lockstep) -> u64 {
    let mut host = Recorder::default();
    let read = Command::ReadRegister { address: Register::Cycles.address() };
    both.gateware.execute(read.encode(0), &mut host);
    host.responses[0].data
}

#[test]
fn games_go_alike_and_a_node_costs_what_the_model_assumes() {
    for (mut both, _) in Lockstep::every_kind() {
        let games = [(1, 3000), (2, 500), (3, 40)];
        let totals = games.map(|(seed, nodes)| self_play(&mut both, seed, nodes, 40));
        let [nodes, cycles] = [0, 1].map(|index| totals.iter().map(|t| t[index]).sum::<u64>());
        assert!(nodes > 10_000);
        assert!(both.size != 15 || cycles <= nodes * CYCLES_PER_NODE, "{cycles} for {nodes} nodes");
    }
}

#[test]
#[ignore = "a benchmark and a long lockstep run"]
fn cycles_a_node() {
    for size in [15, 20] {
        let mut both = Lockstep::new(size, Rule::Freestyle);
        let start = std::time::Instant::now();
        let totals = [1, 2, 3].map(|seed| self_play(&mut both, seed, 100_000, 10));
        let [nodes, cycles] = [0, 1].map(|index| totals.iter().map(|t| t[index]).sum::<u64>());
        let speed = nodes as f64 / start.elapsed().as_secs_f64();
        let cost = cycles as f64 / nodes as f64;
        println!("{size}x{size}: {nodes} nodes, {cost:.1} cycles a node, {speed:.0} nodes/s");
        assert!(size != 15 || cycles <= nodes * CYCLES_PER_NODE);
    }
}

#[test]
#[cfg(feature = "bench-gomoku")]
fn games_go_alike_from_random_bits_and_with_a_crowded_table() {
    for seed in 1..=4 {
        let [nodes, _] = self_play(&mut Lockstep::scrambled(seed), seed.into(), 500, 12);
        assert!(nodes > 500);
    }
}

#[test]
fn it_finds_wins_and_defences() {
    let mut both = Lockstep::new(15, Rule::Freestyle);
    for (black, white, moves, plies) in [
        ("c3 d3 f3 g3", "c9 d9 e9 f9", "e3", Some(1)),
        ("c3 d3 e3", "b9 c9 e9 f9", "d9", None),
        ("c3 d3 f3", "c9 d9 e9", "e3", Some(3)),
        ("a1", "f8 g8 h8", "e8 i8", None),
        ("a1", "f8 g8 i8", "e8 h8 j8", None),
        ("a1", "f8 g8 h8 i8", "e8 j8", Some(-2)),
        // A four that makes an open three, played through the other side's open three.
        ("d4 e4 f4 g5 g6", "c4 j12 k12 l12", "g4", Some(5)),
    ] {
        both.set_up(black, white);
        let choice = both.search(2);
        assert!(cells(moves).contains(&choice.cell), "{} for {black} / {white}", choice.cell);
        assert_eq!(choice.score.plies_to_win(), plies, "{black} / {white}");
    }
}

#[test]
fn one_iteration_sees_a_win_by_continuous_fours() {
    // e1, then e5 on its column, then the diagonal's and the row's fours: White only ever blocks.
    let mut both = Lockstep::new(15, Rule::Freestyle);
    both.set_up("b1 c1 d1 e2 e3 f6 g7 h9 h10", "a1 j14 k14 l14");
    let choice = both.search(1);
    assert_eq!(choice.depth, 1);
    assert!(choice.score.plies_to_win().is_some_and(|plies| plies >= 7), "{choice:?}");
}

#[test]
fn a_stopped_search_replays_in_the_model_from_its_node_count() {
    for cycle_limit in [0, 1, 50_000] {
        let mut both = Lockstep::new(15, Rule::Freestyle);
        both.set_up("h8 j9", "h9 i8");
        both.write(Register::CycleLimit, cycle_limit);
        let search = Command::Search { level: MAX_LEVEL }.encode(9);
        let stop_after = (cycle_limit == 0).then_some(4);
        let mut stopped = Recorder { stop_after, ..Recorder::default() };
        both.gateware.execute(search, &mut stopped);
        let Some(Reply::Best(choice)) = Reply::decode(*stopped.responses.last().unwrap()) else {
            panic!("no best move");
        };
        assert!(cycle_limit == 0 || (cycle_limit..cycle_limit + 500).contains(&cycles(&mut both)));

        both.write(Register::CycleLimit, 0);
        both.write(Register::NodeLimit, choice.nodes);
        let mut replayed = Recorder::default();
        both.model.execute(search, &mut replayed);
        assert_eq!(stopped.responses, replayed.responses);
        both.place(choice.cell);
        both.search(2);
    }
}

#[test]
fn levels_and_the_soft_limit_end_a_search_between_iterations() {
    let mut both = Lockstep::new(15, Rule::Freestyle);
    both.set_up("h8", "i9");
    assert_eq!([0, 1, 2, 3].map(|level| both.search(level).depth), [0, 1, 3, 6]);
    both.write(Register::SoftNodeLimit, 1);
    assert_eq!(both.search(MAX_LEVEL).depth, 1);
}

#[test]
fn a_seed_varies_every_level_and_leaves_the_evaluation_alone() {
    let mut both = Lockstep::new(15, Rule::Freestyle);
    both.write(Register::NodeLimit, 500);
    for level in 0..=MAX_LEVEL {
        let mut reply = |seed| {
            both.seed(seed);
            both.ask(Command::NewGame(Rule::Freestyle));
            both.set_up("", "h8");
            (both.search(level).cell.bits(), both.ask(Command::Evaluate))
        };
        let mut random = fastrand::Rng::with_seed(1);
        let seeds = [(); 8].map(|()| random.u32(..));
        let replies = seeds.map(&mut reply);
        assert_eq!(reply(seeds[0]), replies[0]);
        assert!(replies.iter().all(|(_, value)| *value == replies[0].1));
        assert!(BTreeSet::from(replies.map(|(cell, _)| cell)).len() > 1, "level {level}");
    }
}
