//! The options that several jobs share.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::anyhow;
use cellmate_engine::chess::{Settings, SettingsError, load_network};
use cellmate_lab::chess::{Openings, Setup};
use cellmate_link::chess::{MAX_SKILL, Tunable};
use clap::value_parser;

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

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it must be NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

pub fn tunable(name: &str) -> Result<Tunable, SettingsError> {
    let known = Tunable::ALL.iter().find(|tunable| tunable.name().eq_ignore_ascii_case(name));
    known.copied().ok_or_else(|| SettingsError::Unknown(name.to_owned()))
}

/// A setting of our core.
#[derive(clap::Args)]
pub struct Core {
    /// A network file, in place of the built-in network
    #[arg(long, value_name = "FILE")]
    pub network: Option<PathBuf>,
    /// A settings file, such as `evolve` writes
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// Change settings, such as Tempo=20,NullMoveDepth=0
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// The level, from 0 to 8, or to 4 in Gomoku [default: the highest]
    #[arg(long, value_name = "LEVEL", value_parser = value_parser!(u8).range(..=MAX_SKILL as i64))]
    pub skill: Option<u8>,
    /// The table has 2^BITS entries [default: as in the engine build]
    #[arg(long, value_name = "BITS", value_parser = value_parser!(u8).range(4..=26))]
    pub table_bits: Option<u8>,
}

impl Core {
    pub fn setup(&self) -> anyhow::Result<Setup> {
        let file = self.settings.as_deref().map(Settings::load).transpose()?;
        let mut settings = file.unwrap_or_default();
        for (name, value) in &self.set {
            let tunable = tunable(name)?;
            let not_whole = |_| anyhow!(SettingsError::Range { tunable, value: value.clone() });
            settings.set(tunable, value.parse().map_err(not_whole)?)?;
        }
        Ok(Setup {
            network: self.network.as_deref().map(load_network).transpose()?,
            settings,
            skill: self.skill.unwrap_or(MAX_SKILL),
            table_bits: self.table_bits,
        })
    }

    /// The program's name, and all that differs from its defaults.
    pub fn name(&self) -> String {
        let files = [&self.network, &self.settings].into_iter().flatten();
        let files = files.filter_map(|path| Some(path.file_name()?.display().to_string()));
        let words = ["Cellmate".to_owned()].into_iter().chain(files);
        let words = words
            .chain(self.set.iter().map(|(name, value)| format!("{name}={value}")))
            .chain(self.skill.map(|skill| format!("skill {skill}")))
            .chain(self.table_bits.map(|bits| format!("table 2^{bits}")));
        Vec::from_iter(words).join(" ")
    }
}

pub fn warn(problem: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {problem}");
}

#[derive(clap::Args)]
pub struct OpeningOptions {
    /// EPD or PGN, or Piskvork's for Gomoku, in a seeded order [default: random ones]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// Use only so many plies of each PGN game
    #[arg(long, value_name = "N", requires = "openings")]
    pub opening_plies: Option<usize>,
}

impl OpeningOptions {
    pub fn read(&self, seed: u64) -> anyhow::Result<Openings> {
        let Some(path) = &self.openings else { return Ok(Openings::random(seed)) };
        Ok(Openings::read(path, self.opening_plies, seed, warn)?)
    }
}
