//! The rules, judged by shakmaty and by published perft counts.

use std::collections::{BTreeSet, HashMap};

use cellmate_engine::chess::{
    bench,
    convert::{move_to_link, position_to_link},
};
use cellmate_formats::epd;
use cellmate_link::chess::{Command, Outcome, Reply, Square};
use shakmaty::{Chess, Position};

use crate::pair::{Pair, position};

/// The legal moves, by the step commands.
fn moves_by_steps(pair: &mut Pair) -> Vec<cellmate_link::chess::Move> {
    let mut moves = Vec::new();
    while let Reply::Played(made) = pair.ask(Command::MakeNext) {
        assert_eq!(pair.ask(Command::Unmake), Reply::Played(made));
        moves.push(made.played);
    }
    moves.sort();
    moves
}

fn outcome(now: &Chess, occurrences: u32) -> Outcome {
    match () {
        () if now.is_checkmate() => Outcome::Checkmate,
        () if now.is_stalemate() => Outcome::Stalemate,
        () if now.is_insufficient_material() => Outcome::InsufficientMaterial,
        () if now.halfmoves() >= 100 => Outcome::FiftyMoves,
        () if occurrences >= 3 => Outcome::Repetition,
        () => Outcome::Ongoing,
    }
}

fn random_games(games: usize) {
    let (mut pair, mut random) = (Pair::new(), fastrand::Rng::with_seed(5));
    let (mut outcomes, mut plies) = (BTreeSet::new(), 0);
    for start in bench::POSITIONS.iter().cycle().take(games) {
        let (mut now, mut seen) = (position(start), HashMap::new());
        pair.set(&now);
        loop {
            let (planes, state) = position_to_link(&now);
            assert_eq!(pair.ask(Command::ReadState), Reply::Value(state.to_bits().into()));
            for (index, plane) in (0..).zip(planes.0) {
                assert_eq!(pair.ask(Command::ReadPlane { index }), Reply::Value(plane));
            }
            let legal = now.legal_moves();
            let mut expected: Vec<_> = legal.iter().copied().map(move_to_link).collect();
            expected.sort();
            assert_eq!(moves_by_steps(&mut pair), expected, "{now:?}");

            let from = random.choice(&expected).map_or(Square::default(), |played| played.from());
            let targets = expected.iter().filter(|played| played.from() == from);
            let targets = targets.fold(0, |plane, played| plane | played.to().plane());
            assert_eq!(pair.ask(Command::Targets(from)), Reply::Value(targets));

            let occurrences = seen.entry((planes.0, state.to_bits() & 0x1ff)).or_insert(0);
            *occurrences += 1;
            let status = pair.status();
            assert_eq!(status.outcome, outcome(&now, *occurrences), "{now:?}");
            assert_eq!((status.in_check, status.legal_moves.into()), (now.is_check(), legal.len()));
            assert_eq!(status.king.index(), now.board().king_of(now.turn()).unwrap() as u8);
            plies += 1;
            if status.outcome != Outcome::Ongoing {
                outcomes.insert(status.outcome);
                break;
            }
            let special = legal.iter().find(|played| played.is_en_passant() || played.is_castle());
            let played =
                special.filter(|_| random.bool()).or(random.choice(&legal)).copied().unwrap();
            pair.commit(played);
            now.play_unchecked(played);
        }
    }
    println!("{games} games, {plies} plies, ending in {outcomes:?}");
    assert!(outcomes.len() >= 3, "{outcomes:?}");
}

#[test]
fn random_games_agree_with_the_rules_library() {
    random_games(16);
}

#[test]
#[ignore = "takes minutes"]
fn many_random_games_agree_with_the_rules_library() {
    random_games(200);
}

#[test]
fn perft_agrees_with_the_rules_library() {
    let mut pair = Pair::new();
    for (text, depth) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 3),
        ("r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6", 3),
        ("8/8/8/K2pP2r/8/8/8/7k w - d6", 3),
        ("8/8/3k4/8/2pP4/8/8/B3K3 b - d3", 4),
        ("3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -", 2),
    ] {
        let start = position(text);
        pair.set(&start);
        for depth in 0..=depth {
            let lines = shakmaty::perft(&start, depth.into());
            assert_eq!(pair.ask(Command::Perft { depth }), Reply::Value(lines), "{text}");
        }
    }
}

/// Checks each published count of at most `most` lines, and at least each position's first.
fn published_perft(most: u64) {
    let folder = std::path::PathBuf::from(std::env::var("CELLMATE_DATA").unwrap()).join("perft");
    let mut pair = Pair::new();
    let (mut positions, mut counts, mut total) = (0, 0, 0);
    for file in std::fs::read_dir(folder).unwrap() {
        for row in epd::open(file.unwrap().path()).unwrap() {
            let record = row.unwrap().record;
            pair.set(&record.position);
            let small: Vec<_> = record.perft.iter().filter(|(_, lines)| *lines <= most).collect();
            for &&(depth, lines) in &small {
                assert_eq!(pair.ask(Command::Perft { depth }), Reply::Value(lines), "{record:?}");
                (counts, total) = (counts + 1, total + lines);
            }
            if small.is_empty() {
                let lines = shakmaty::perft(&record.position, 2);
                assert_eq!(pair.ask(Command::Perft { depth: 2 }), Reply::Value(lines));
            }
            positions += 1;
        }
    }
    println!("{positions} positions, {counts} published counts, {total} lines");
    assert!(counts > 100);
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_perft() {
    published_perft(3000);
}

#[test]
#[ignore = "needs the public test data, and takes minutes"]
fn deep_published_perft() {
    published_perft(120_000);
}

#[test]
fn an_en_passant_square_counts_for_repetition_only_if_the_capture_is_legal() {
    let shuffle = "h8g8 h1g1 g8h8 g1h1 h8g8 h1g1 g8h8 g1h1";
    let mut pair = Pair::new();
    // The bishop pins the pawn in the first position.
    for (text, expected) in [
        ("7k/8/8/8/3p4/8/4P3/B6K w - -", Outcome::Repetition),
        ("7k/8/8/8/3p4/8/4P3/1B5K w - -", Outcome::Ongoing),
    ] {
        pair.set(&position(text));
        pair.play(&format!("e2e4 {shuffle}"));
        assert_eq!(pair.status().outcome, expected, "{text}");
    }
}

#[test]
fn every_kind_of_ending_is_named() {
    let mut pair = Pair::new();
    for (text, expected) in [
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", Outcome::Stalemate),
        ("R6k/8/6K1/8/8/8/8/8 b - - 100 90", Outcome::Checkmate),
        ("7k/8/6K1/8/8/8/8/R7 w - - 100 90", Outcome::FiftyMoves),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", Outcome::Ongoing),
        ("7k/8/6K1/8/8/8/8/N7 w - -", Outcome::InsufficientMaterial),
        ("5b1k/8/6K1/8/8/8/8/2B5 w - -", Outcome::InsufficientMaterial),
        ("2b4k/8/6K1/8/8/8/8/2B5 w - -", Outcome::Ongoing),
        ("7k/8/6K1/8/8/8/8/NN6 w - -", Outcome::Ongoing),
    ] {
        pair.set(&position(text));
        assert_eq!(pair.status().outcome, expected, "{text}");
    }
}
