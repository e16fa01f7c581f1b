//! A line of the sensor board's protocol that is accepted survives being written.
#![no_main]

use cellmate_sensor::protocol::{Command, Message};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for line in text.lines() {
        if let Ok(command) = Command::parse(line) {
            assert_eq!(Command::parse(&command.to_string()), Ok(command));
        }
        if let Ok(message) = Message::parse(line) {
            assert_eq!(Message::parse(&message.to_string()), Ok(message));
        }
    }
});
