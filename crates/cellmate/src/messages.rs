//! Lines for standard error. If nobody reads them, the work is still wanted.

use std::{
    fmt::Display,
    io::{self, Write},
};

pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn warn(problem: impl Display) {
    say(format_args!("warning: {problem}"));
}
