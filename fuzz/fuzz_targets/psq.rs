//! A Gomoku game that is accepted survives being written.
#![no_main]

use cellmate_engine::gomoku::psq::Game;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(game) = text.parse::<Game>() {
        assert_eq!(game.to_string().parse::<Game>().unwrap().moves, game.moves);
    }
});
