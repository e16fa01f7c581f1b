//! Every row that is read has legal moves, and a position that its FEN gives back.
#![no_main]

use cellmate_formats::{epd, fen, text::Lines};
use shakmaty::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for epd::Row { record, .. } in epd::Reader::new(Lines::new("fuzz", bytes)).flatten() {
        let legal = record.position.legal_moves();
        assert!(record.best.iter().chain(&record.avoid).all(|played| legal.contains(played)));
        assert_eq!(fen::parse(&fen::format(&record.position)).unwrap().position, record.position);
    }
});
