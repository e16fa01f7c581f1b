//! No line makes the XBoard parser panic.
#![no_main]

use cellmate_engine::protocol::xboard;

libfuzzer_sys::fuzz_target!(|text: &str| text.lines().for_each(|line| _ = xboard::parse(line)));
