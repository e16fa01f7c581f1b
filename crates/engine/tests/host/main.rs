//! The chess driver and the protocols, on the model.

mod chess960;
mod driver;
mod flat_table;
mod gui;
mod levels;
mod parsers;
mod settings;
mod spy;
mod syzygy;
mod time;
mod uci;
mod uci_options;
mod xboard;

use cellmate_engine::chess::Game;
use cellmate_formats::fen;
use proptest::test_runner::{Config, RngSeed};
use shakmaty::Position;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Only d2d8 mates in two.
const MATE_IN_TWO: &str = "2r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1";

fn game(first: &str, moves: &str) -> Game {
    let mut game = Game::new(fen::parse(first).unwrap().position);
    for text in moves.split_whitespace() {
        game.play(game.parse_move(text).unwrap());
    }
    game
}

/// Random moves that take nothing and leave a reply, so that the game can be as long as wanted.
fn long_game(plies: usize) -> Game {
    let (mut game, mut random) = (Game::default(), fastrand::Rng::with_seed(1));
    while game.moves().len() < plies {
        let mut moves = game.position().legal_moves();
        moves.retain(|m| !m.is_capture() && (!m.is_zeroing() || random.u8(..40) == 0));
        match random.choice(moves) {
            Some(chosen) => game.play(chosen),
            None => drop(game.undo()),
        }
        if game.position().is_check() {
            game.undo();
        }
    }
    game
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
