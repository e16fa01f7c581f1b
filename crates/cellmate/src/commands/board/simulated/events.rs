//! Files of lines such as `1500 lift e2` and `1900 place e4`.

use std::{path::Path, time::Duration};

use anyhow::{Result, bail};
use cellmate_formats::{Problem, excerpt, text};
use shakmaty::{Bitboard, Square};

use crate::messages;

/// Over thirty years, and far from where the simulator's clock would overflow.
const LATEST: u64 = 1_000_000_000_000;

struct Event {
    line: u64,
    millis: u64,
    lifted: bool,
    square: Square,
}

pub struct Script {
    name: String,
    events: Vec<Event>,
}

fn parse(line: u64, text: &str, earliest: u64) -> Result<Event, String> {
    let words = text.split('#').next().unwrap_or_default().split_whitespace();
    let [time, action, square] = words.collect::<Vec<_>>()[..] else {
        return Err(format!(
            "`{}` is not a time, `lift` or `place`, and a square",
            excerpt(text.trim())
        ));
    };
    let millis = time.parse().ok().filter(|&millis| millis <= LATEST);
    let millis = millis.ok_or_else(|| {
        format!("`{}` is not a time in whole milliseconds, up to {LATEST}", excerpt(time))
    })?;
    if millis < earliest {
        return Err(format!("the time {millis} is earlier than the {earliest} before it"));
    }
    let lifted = match action.to_ascii_lowercase().as_str() {
        "lift" => true,
        "place" => false,
        _ => return Err(format!("`{}` is neither `lift` nor `place`", excerpt(action))),
    };
    let named = square.to_ascii_lowercase().parse();
    let square = named.map_err(|_| format!("`{}` is not a square", excerpt(square)))?;
    Ok(Event { line, millis, lifted, square })
}

impl Script {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let mut lines = text::open(path)?;
        let mut events: Vec<Event> = Vec::new();
        while let Some(line) = lines.next().transpose()? {
            line.warning.iter().for_each(messages::warn);
            if !text::is_blank_or_comment(&line.text) {
                let event =
                    parse(line.number, &line.text, events.last().map_or(0, |last| last.millis));
                events.push(event.map_err(|cause| lines.problem(line.number, cause))?);
            }
        }
        Ok(Self { name: lines.name().to_owned(), events })
    }

    /// When each square changes, on a board that starts with these squares occupied.
    pub fn touches(&self, mut occupied: Bitboard) -> Result<Vec<(Duration, Square)>> {
        let mut touches = Vec::new();
        for &Event { line, millis, lifted, square } in &self.events {
            match (lifted, occupied.contains(square)) {
                (true, false) => {
                    bail!("{}:{line}: there is no piece to lift on {square}", self.name)
                }
                // One piece has pushed another off, too fast for the sensor.
                (false, true) => {}
                _ => {
                    occupied.toggle(square);
                    touches.push((Duration::from_millis(millis), square));
                }
            }
        }
        Ok(touches)
    }
}
