//! A protocol's input, line by line, while the program does other work.

use std::{
    io::{self, Read},
    thread,
};

use super::Lines;

/// Reads a conversation on a thread of its own. `deliver` gets each line, or why it could not be
/// read, and `None` at the end of the input. It returns whether anyone still listens.
pub fn listen(
    source: impl Read + Send + 'static,
    deliver: impl FnMut(Option<Result<String, String>>) -> bool + Send + 'static,
) -> io::Result<()> {
    let reader = thread::Builder::new().name("input".into()).spawn(move || {
        let lines = Lines::new("input", source)
            .map(|line| line.map(|line| line.text).map_err(|problem| problem.to_string()));
        lines.map(Some).chain([None]).all(deliver)
    });
    reader.map(drop)
}
