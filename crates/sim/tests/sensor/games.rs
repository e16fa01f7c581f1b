//! Acted games, from the switches through the gateware and the firmware to the wires.

use std::{env, fs, path::Path, time::Duration};

use cellmate_formats::pgn;
use cellmate_sensor::protocol::Message;
use cellmate_sim::sensor::{Chip, SensorBoard};
use cellmate_tracker::{START, timing::QUIET};
use fastrand::Rng;
use shakmaty::{Bitboard, Chess, Move, Position, Square, uci::UciMove};

use crate::actor::{act, random_game};

fn assert_recorded(seed: u64, moves: &[Move]) {
    let mut board = SensorBoard::new(Chip::Apa102, START.0);
    board.write(b"hello\n");
    for (at, occupied) in act(seed, &Chess::default(), moves) {
        board.run_until(Duration::from_millis(at));
        board.set_occupied(occupied.0);
    }
    board.run_until(board.now() + Duration::from_millis(QUIET));
    board.run_until_idle();
    let mut recorded = Vec::new();
    for line in String::from_utf8(board.read()).unwrap().lines() {
        match Message::parse(line).unwrap() {
            Message::Game(_) => recorded.clear(),
            Message::Back(plies) => recorded.truncate(plies),
            Message::Move(_, m) => recorded.push(m),
            _ => {}
        }
    }
    let wanted: Vec<_> = moves.iter().map(|&m| UciMove::from_standard(m)).collect();
    assert_eq!(recorded, wanted, "seed {seed}");
}

fn assert_seeded_games_recorded(games: u64) {
    for seed in 0..games {
        assert_recorded(seed, &random_game(&mut Rng::with_seed(seed), 100));
    }
}

/// Acts out one in every `stride` of the standard games.
fn assert_public_games_recorded(stride: usize) {
    let folder = Path::new(&env::var("CELLMATE_DATA").expect("CELLMATE_DATA is set")).join("pgn");
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    let games = files.iter().flat_map(|file| pgn::open(file).unwrap().flatten());
    let standard: Vec<_> = games.filter(|entry| entry.game.start == Chess::default()).collect();
    assert_eq!(standard.len(), 55);
    for (seed, entry) in (0..).zip(standard).step_by(stride) {
        assert_recorded(seed, &entry.game.moves().collect::<Vec<_>>());
    }
}

#[test]
fn seeded_games_are_recorded_exactly() {
    assert_seeded_games_recorded(2);
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_games_are_recorded_exactly() {
    assert_public_games_recorded(20);
}

#[test]
#[ignore = "takes a few minutes, and needs the public test data"]
fn a_larger_sample_is_recorded_exactly() {
    assert_seeded_games_recorded(20);
    assert_public_games_recorded(1);
}

/// Where the piece on `from` may land.
fn targets(position: &Chess, from: Square) -> Bitboard {
    let moves = position.legal_moves().into_iter().map(UciMove::from_standard);
    moves.filter(|m| m.from() == Some(from)).filter_map(UciMove::to).collect()
}

#[test]
fn a_lift_lights_its_targets_within_30_ms() {
    let green = |board: &SensorBoard| -> Bitboard {
        let is_green =
            |square: &Square| matches!(board.colours()[square.to_usize()], [0, 1..=255, 0]);
        Square::ALL.into_iter().filter(is_green).collect()
    };
    let mut rng = Rng::with_seed(3);
    let mut board = SensorBoard::new(Chip::Sk9822, START.0);
    let mut position = Chess::default();
    let (mut clean, mut bounced) = (Vec::new(), Vec::new());
    for m in random_game(&mut rng, 200) {
        board.run_until(board.now() + Duration::from_micros(rng.u64(100_000..900_000)));
        // Lifts fall at every phase of the scan and of the firmware's loop.
        (0..rng.u32(..16)).for_each(|_| board.step());
        let (from, lifted_at, before) = (m.from().unwrap(), board.now(), board.occupied());
        let lifted = Bitboard(before).without(from).0;
        let bounces = rng.bool();
        for occupied in [lifted, before, lifted, before].into_iter().filter(|_| bounces) {
            board.set_occupied(occupied);
            board.step();
        }
        board.set_occupied(lifted);
        while green(&board) != targets(&position, from) {
            assert!(board.now() - lifted_at < Duration::from_millis(30), "{m}");
            board.step();
        }
        if bounces { &mut bounced } else { &mut clean }.push(board.now() - lifted_at);

        position.play_unchecked(m);
        board.write(format!("push {}\n", UciMove::from_standard(m)).as_bytes());
        board.set_occupied(position.board().occupied().0);
    }
    for (kind, times) in [("clean", clean), ("bouncing", bounced)] {
        let (least, most) = (times.iter().min().unwrap(), times.iter().max().unwrap());
        println!("{} {kind} lifts: from {least:?} to {most:?}", times.len());
        assert!(*most < Duration::from_millis(30));
    }
}
