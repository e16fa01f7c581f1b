//! The options that several jobs share.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use cellmate_lab::chess::{Openings, Setup};
use cellmate_link::chess::MAX_SKILL;
use clap::value_parser;

use crate::{
    commands::{
        files::{Reading, Rules},
        tuning::Tuning,
    },
    messages,
};

#[derive(clap::Args)]
pub struct Common {
    /// Decides all that is random
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Games, or shares of a batch, at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print JSON in place of text
    #[arg(long)]
    pub json: bool,
}

impl Common {
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }
}

/// Prints a result in the form that was asked for. A reader that has gone stops no job.
pub fn print(json: bool, mut object: serde_json::Value, text: impl Display) -> io::Result<()> {
    object["version"] = 1.into();
    match writeln!(io::stdout(), "{}", if json { &object as &dyn Display } else { &text }) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// A number of seconds or minutes, or a speed.
pub fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (1e-3..=1e6).contains(number));
    number.ok_or("it must be a number from 0.001 to 1000000")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    positive(text).map(Duration::from_secs_f64)
}

/// A setting of our core.
#[derive(clap::Args)]
pub struct Core {
    #[command(flatten)]
    pub tuning: Tuning,
    /// The level, from 0 to 8, or to 4 in Gomoku [default: the highest]
    #[arg(long, value_name = "LEVEL", value_parser = value_parser!(u8).range(..=MAX_SKILL as i64))]
    pub skill: Option<u8>,
    /// The table on the chip has 2^BITS entries [default: as in the engine build]
    #[arg(long, value_name = "BITS", value_parser = value_parser!(u8).range(4..=26))]
    pub table_bits: Option<u8>,
}

impl Core {
    pub fn setup(&self) -> anyhow::Result<Setup> {
        Ok(Setup {
            network: self.tuning.read_network()?,
            settings: self.tuning.read_settings()?,
            skill: self.skill.unwrap_or(MAX_SKILL),
            table_bits: self.table_bits,
        })
    }

    /// The program's name, and all that differs from its defaults.
    pub fn name(&self) -> String {
        let words = std::iter::once("Cellmate".to_owned())
            .chain(self.tuning.words())
            .chain(self.skill.map(|skill| format!("skill {skill}")))
            .chain(self.table_bits.map(|bits| format!("table 2^{bits}")));
        Vec::from_iter(words).join(" ")
    }
}

#[derive(clap::Args)]
pub struct OpeningOptions {
    /// EPD or PGN, or for Gomoku Piskvork's or c-gomoku-cli's, in a seeded order [default: random ones]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// Use only so many plies of each PGN game
    #[arg(long, value_name = "N", requires = "openings")]
    pub opening_plies: Option<usize>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub rules: Rules,
}

impl OpeningOptions {
    pub fn read(&self, seed: u64) -> anyhow::Result<Openings> {
        let Some(path) = &self.openings else {
            return Ok(Openings::random_in(self.rules.variant, seed));
        };
        Ok(Openings::read_in(
            self.rules.applied_to(self.reading.dialect()),
            path,
            self.opening_plies,
            seed,
            messages::warn,
        )?)
    }
}
