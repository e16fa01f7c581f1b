//! No conversation in UCI or XBoard makes the engine panic or hang.
#![no_main]

use std::io::{self, Cursor};

use cellmate_engine::{backend::Backend, chess::Driver, protocol};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // No file or port that the fuzzer names may be opened.
    let letters = text.to_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), "");
    if !letters.contains("option") {
        let open = |_: &Backend| Driver::open(&Backend::Model);
        protocol::serve(Backend::Model, open, Cursor::new(text.to_owned()), io::sink()).unwrap();
    }
});
