//! How hard to search each position.

use std::time::Duration;

use cellmate_engine::{chess::Limits, time::Budget};
use cellmate_link::chess::MAX_DEPTH;
use clap::value_parser;

#[derive(clap::Args)]
pub struct Effort {
    /// Search each position this many plies deep
    #[arg(long, value_parser = value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u8>,
    /// Search this many nodes in each position
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position this long, such as 1.5 or 200ms
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    time: Option<Duration>,
}

impl Effort {
    /// The limits that were given, or else this much time.
    pub fn limits(&self, usual: Duration) -> Limits {
        let unlimited = self.depth.is_none() && self.nodes.is_none();
        let time = self.time.or(unlimited.then_some(usual));
        let time = time.map(Budget::fixed);
        Limits { depth: self.depth, nodes: self.nodes, time, ..Limits::default() }
    }
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let (number, unit) = match text.strip_suffix("ms") {
        Some(number) => (number, 1e-3),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    let seconds = number.trim().parse::<f64>().ok().filter(|number| *number > 0.0);
    let time = seconds.and_then(|number| Duration::try_from_secs_f64(number * unit).ok());
    time.ok_or(
        "expected a positive number of seconds, such as 1.5, or of milliseconds, such as 200ms",
    )
}
