//! No line makes the UCI parser panic.
#![no_main]

use cellmate_engine::protocol::uci;

libfuzzer_sys::fuzz_target!(|text: &str| text.lines().for_each(|line| _ = uci::parse(line)));
