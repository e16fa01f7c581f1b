//! No conversation in the Gomocup protocol makes the engine panic or hang.
#![no_main]

use std::io::{self, Cursor};

use cellmate_engine::{
    backend::Backend,
    gomoku::gomocup::{self, Options},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options { backend: Backend::Model, level: 1, messages: true };
    gomocup::serve(options, Cursor::new(bytes.to_vec()), io::sink()).unwrap();
});
