//! A book, Polyglot or text, gives legal moves or an error.
#![no_main]

use cellmate_engine::book::{Book, LineBook};
use cellmate_formats::text::Lines;
use shakmaty::{Chess, Position};

const START_KEY: u64 = 0x463b_9618_1691_fc9c;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let start = Chess::default();
    for bytes in [bytes.to_vec(), [&START_KEY.to_be_bytes(), bytes].concat()] {
        let moves = Book::from_polyglot("fuzz", bytes).and_then(|book| book.moves(&start));
        assert!(moves.iter().flatten().all(|entry| start.is_legal(entry.played)));
    }
    if let Ok(book) = LineBook::read(Lines::new("fuzz", bytes)) {
        let text = book.to_string();
        assert_eq!(LineBook::read(Lines::new("fuzz", text.as_bytes())).unwrap().to_string(), text);
    }
});
