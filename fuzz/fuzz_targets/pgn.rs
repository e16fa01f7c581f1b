//! Every game that is read can be written, and read again to the same moves.
#![no_main]

use cellmate_formats::{pgn, text::Lines};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for pgn::Entry { game, .. } in pgn::Reader::new(Lines::new("fuzz", bytes)).flatten() {
        let text = game.to_string();
        let mut again = pgn::Reader::new(Lines::new("written", text.as_bytes()));
        let first = again.next().unwrap().unwrap().game;
        assert!(first.moves().eq(game.moves()) && first.outcome == game.outcome, "{text}");
        assert!(again.next().is_none(), "{text}");
    }
});
