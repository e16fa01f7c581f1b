//! Searches, node for node.

use cellmate_engine::chess::{bench, convert::move_from_link};
use cellmate_link::{
    Core,
    chess::{
        Build, Command, Configuration, MAX_DEPTH, MAX_SKILL, Register, Reply, RootMove, Tunable,
    },
};
use cellmate_model::chess::Network;
use cellmate_sim::recorder::Recorder;
use shakmaty::{Chess, Position};

use crate::pair::{Found, Pair, position, replies, wander};

/// Openings, middle games and endings, each some random moves away from a bench position.
pub fn varied_positions(count: usize, seed: u64) -> Vec<Chess> {
    let mut random = fastrand::Rng::with_seed(seed);
    let starts = bench::POSITIONS.iter().cycle().take(count);
    starts.map(|start| wander(&position(start), random.usize(..40), &mut random)).collect()
}

/// One, two and the most.
const SEARCHES: [u8; 3] = [1, 2, Build::ENGINE.searches];

fn search_positions(searches: u8, count: usize, nodes: u64) {
    let mut pair = Pair::new();
    pair.set_searches(searches);
    let mut total = 0;
    for position in varied_positions(count, 1) {
        pair.set(&position);
        let found = pair.search(MAX_DEPTH, nodes);
        assert!(move_from_link(found.best, &position).is_some());
        assert_eq!(found.line[0], found.best);
        total += found.nodes;
    }
    println!("{searches} at once: {count} positions, {total} nodes, all the same");
}

fn play_a_game(searches: u8, plies: usize, nodes: u64) {
    let (mut pair, mut now) = (Pair::new(), Chess::default());
    pair.set_searches(searches);
    for ply in 0..plies {
        let Some(best) = move_from_link(pair.search(MAX_DEPTH, nodes).best, &now) else {
            assert!(now.legal_moves().is_empty());
            return println!("the game ended after {ply} plies, all the same");
        };
        pair.commit(best);
        now.play_unchecked(best);
    }
    println!("{plies} plies, all the same");
}

#[test]
fn varied_positions_are_searched_alike() {
    SEARCHES.into_iter().for_each(|searches| search_positions(searches, 32, 4000));
}

#[test]
fn every_rule_for_endgames_is_searched_alike() {
    let (mut pair, mut random) = (Pair::new(), fastrand::Rng::with_seed(4));
    for start in [
        "1k6/8/8/p7/1P6/4B3/P7/2K5 w - - 0 1",
        "5k2/6p1/8/7P/8/3B4/7P/2K5 b - - 30 1",
        "2k5/p7/4b3/1p6/P7/8/8/1K6 b - - 0 1",
        "2k5/7p/3b4/8/7p/8/6P1/5K2 w - - 50 1",
        "4k3/3b1p2/8/8/8/2P1B3/1P3P2/4K3 w - - 70 1",
        "4k3/8/2n5/8/8/8/8/KBN5 w - - 0 1",
        "4k3/2bn4/8/8/8/8/4P3/K7 b - - 0 1",
        "4k3/1r6/8/7p/8/2N2N2/6R1/4K3 w - - 0 1",
        "4k3/1q6/8/8/8/8/P4R2/4K3 b - - 10 1",
    ] {
        for plies in [0, 3, 12] {
            pair.set(&wander(&position(start), plies, &mut random));
            pair.search(MAX_DEPTH, 2000);
        }
    }
}

#[test]
fn a_game_is_searched_alike_with_the_table_kept() {
    SEARCHES.into_iter().for_each(|searches| play_a_game(searches, 80, 1500));
}

#[test]
#[ignore = "takes minutes"]
fn five_hundred_positions_and_a_long_game_are_searched_alike() {
    for searches in SEARCHES {
        search_positions(searches, 500, 20_000);
        play_a_game(searches, 300, 20_000);
    }
}

#[test]
fn any_settings_and_any_network_are_searched_alike() {
    let (mut pair, mut random) = (Pair::new(), fastrand::Rng::with_seed(2));
    for (round, position) in varied_positions(60, 3).iter().enumerate() {
        if round % 30 == 0 {
            // The second network is wild enough to wrap its neurons and clamp its score.
            let scale = if round == 0 { 8 } else { 127 };
            let mut network = Network::first_guess(Configuration::ENGINE.network_width.into());
            for weights in
                [&mut network.feature_weights, &mut network.biases, &mut network.output_weights]
            {
                weights.fill_with(|| random.i8(-scale / 2..=scale));
            }
            network.commands().into_iter().for_each(|command| pair.tell(command));
        }
        pair.scramble_knobs(6, &mut random);
        pair.set_memory_bits(random.u64(..=22));
        pair.write(Register::Skill, random.u8(..2 * MAX_SKILL).min(MAX_SKILL).into());
        pair.write(Register::Seed, random.u32(..).into());
        pair.write(Register::SoftNodeLimit, random.u64(..4000));
        pair.set(position);
        pair.ask(Command::Evaluate);
        assert!(move_from_link(pair.search(MAX_DEPTH, 3000).best, position).is_some());
    }
}

#[test]
fn every_level_is_searched_alike_wherever_it_is_stopped() {
    let (mut pair, mut random) = (Pair::new(), fastrand::Rng::with_seed(9));
    let won = ["8/8/3k4/8/8/8/1R6/4K3 w - -", "8/5p2/3k4/8/8/8/1Q6/4K3 w - -"].map(position);
    for (position, skill) in
        varied_positions(30, 10).iter().chain(&won).zip((0..MAX_SKILL - 2).cycle())
    {
        pair.write(Register::Skill, skill.into());
        pair.write(Register::Seed, random.u32(..).into());
        pair.set(position);
        pair.tell(Command::ClearTables);
        let whole = pair.search(MAX_DEPTH, 6000);
        assert_eq!(whole.line[0], whole.best);
        // The glance comes last.
        pair.tell(Command::ClearTables);
        pair.search(MAX_DEPTH, whole.nodes - random.u64(..=whole.nodes / 8));
    }
}

#[test]
fn a_long_search_names_its_root_moves_alike() {
    let mut pair = Pair::new();
    pair.write(Register::NodeLimit, (1 << RootMove::QUIET_BITS) + 100_000);
    let mut named = Vec::new();
    for start in varied_positions(4, 11) {
        pair.set(&start);
        let replies =
            pair.all(Command::Search { first_depth: 1 | RootMove::ASK, last_depth: MAX_DEPTH });
        named.extend(replies.into_iter().filter_map(|reply| match reply {
            Reply::Value(bits) => RootMove::from_bits(bits),
            _ => None,
        }));
        assert!(named.iter().all(|root| move_from_link(root.played, &start).is_some()));
        if named.len() > 1 {
            return assert!(
                named.windows(2).all(|two| [1, two[0].number + 1].contains(&two[1].number))
            );
        }
        named.clear();
    }
    panic!("no search named two root moves");
}

#[test]
fn a_stopped_search_replays_from_its_node_count() {
    let search = Command::Search { first_depth: 1, last_depth: MAX_DEPTH };
    let stops = [(Some(0), 0), (Some(9), 0), (None, 40_000)];
    for (searches, (stop_after, cycle_limit)) in
        SEARCHES.into_iter().flat_map(|searches| stops.map(|stop| (searches, stop)))
    {
        let mut pair = Pair::new();
        pair.set_searches(searches);
        pair.write(Register::CycleLimit, cycle_limit);
        let mut host = Recorder { stop_after, ..Recorder::default() };
        pair.gateware.execute(search.encode(1), &mut host);
        let stopped = replies(&host);

        for (register, value) in
            [(Register::CycleLimit, 0), (Register::NodeLimit, Found::of(&stopped).nodes)]
        {
            pair.model.ask(Command::WriteRegister { address: register.address(), value });
        }
        assert_eq!(pair.model.ask(search), stopped);
    }
}

#[test]
fn a_reader_sees_the_line_and_changes_nothing() {
    let (mut pair, mut random) = (Pair::new(), fastrand::Rng::with_seed(4));
    let search = Command::Search { first_depth: 1, last_depth: 7 };
    let mut host = Recorder::default();
    pair.gateware.execute_watched(search.encode(1), &mut host, |design| {
        design.set_peek_valid_i(random.bool());
        design.set_peek_ply_i(random.u8(..64));
    });
    let found = Found::of(&replies(&host));
    assert_eq!(replies(&host), pair.model.ask(search));

    pair.model.take_visits();
    pair.gateware.design().set_peek_valid_i(true);
    for (ply, played) in found.line.iter().enumerate() {
        pair.gateware.design().set_peek_ply_i(ply as u8);
        pair.tell(Command::Stop);
        assert_eq!(pair.gateware.design().peek_move_o(), played.bits());
    }
}

#[test]
fn a_window_that_reaches_past_infinity_is_searched_alike() {
    let mut pair = Pair::new();
    let window = Tunable::AspirationWindow;
    pair.tell(Command::WriteRegister {
        address: window.address(),
        value: window.max_value().into(),
    });
    for side in ["w", "b"] {
        pair.set(&position(&format!("8/6k1/8/R7/8/8/8/1R4K1 {side} - -")));
        assert!(pair.search(16, 0).score.mate_in_moves().is_some());
    }
}
