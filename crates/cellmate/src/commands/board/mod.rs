//! `cellmate board`: plays and records games on the sensor board.
#![cfg_attr(
    not(feature = "sim"),
    allow(dead_code, reason = "parts serve only the simulated board")
)]

mod client;
mod opponent;
mod port;
mod record;
mod session;
#[cfg(feature = "sim")]
mod simulated;
mod uci;

use std::{path::PathBuf, process::ExitCode, time::Duration};

use anyhow::Result;
use cellmate_engine::{
    chess::{Driver, Limits},
    time::Budget,
};
use cellmate_link::chess::{MAX_DEPTH, MAX_SKILL};
use cellmate_sensor::{Setting, protocol::Command};
use cellmate_tracker::Mode;
use clap::value_parser;

use super::files::Files;
use crate::Globals;
use opponent::Engine;
use record::Record;
use session::{Opponent, Session};

const EXAMPLES: &str = "\
With no --port and no --events, a window shows a simulated board: a click lifts or places a piece,
and a right click sets up the pieces again.

Examples:
  cellmate board --mode white
  cellmate board --port /dev/ttyACM0 --pgn club.pgn
  cellmate board --port /dev/ttyACM0 --test --set order=grb
  cellmate board --events game.txt --pgn game.pgn";

/// Play on the sensor board, real or simulated
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The board's serial port
    #[arg(long, value_name = "PATH")]
    port: Option<PathBuf>,
    /// Play the simulated board from lines such as `1500 lift e2` and `1900 place e4`
    #[arg(long, value_name = "FILE", conflicts_with = "port")]
    events: Option<PathBuf>,
    /// Draw the simulated board as the last event leaves it, as a PNG
    #[arg(long, value_name = "FILE", requires = "events")]
    picture: Option<PathBuf>,
    /// The side that you play; the engine takes the other
    #[arg(long, value_enum, default_value = "two")]
    mode: Sides,
    /// Save games here, and not in the user's data folder; an unfinished last game is resumed
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Start a new game, even if there is one to resume
    #[arg(long)]
    new: bool,
    /// Pose as a UCI engine, whose moves are made by the person at the board
    #[arg(long, conflicts_with_all = ["mode", "new", "test", "movetime", "depth", "skill"])]
    uci: bool,
    /// The engine's time for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    movetime: u32,
    /// The engine's depth in plies, in place of a time
    #[arg(long, conflicts_with = "movetime", value_parser = value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u8>,
    /// The engine's level
    #[arg(long, default_value_t = MAX_SKILL, value_parser = value_parser!(u8).range(..=i64::from(MAX_SKILL)))]
    skill: u8,
    /// Change brightness, milliamps, wiring, order or white until the board is switched off
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<Setting>,
    /// Test the sensors and LEDs
    #[arg(long, conflicts_with_all = ["mode", "pgn", "new"])]
    test: bool,
    #[command(flatten)]
    files: Files,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sides {
    Two,
    White,
    Black,
}

fn setting(text: &str) -> Result<Setting> {
    Ok(text.replacen('=', " ", 1).parse()?)
}

impl Args {
    fn mode(&self) -> Mode {
        match self.mode {
            Sides::Two => Mode::Two,
            Sides::White => Mode::White,
            Sides::Black => Mode::Black,
        }
    }

    fn opponent(&self, globals: &Globals) -> Result<Opponent> {
        if self.uci {
            return Ok(Opponent::Gui(uci::Gui::listen()?));
        }
        let time = Limits::time(Budget::fixed(Duration::from_millis(self.movetime.into())));
        let (backend, limits, skill) =
            (globals.backend.clone(), self.depth.map_or(time, Limits::depth), self.skill);
        let summon = move || {
            let mut driver = Driver::open(&backend)?;
            driver.set_seed(fastrand::u32(..));
            Engine::start(driver, limits.clone(), skill)
        };
        Ok(match self.mode() {
            Mode::Two => Opponent::Nobody(Box::new(summon)),
            Mode::White | Mode::Black => Opponent::Engine(summon()?),
        })
    }

    /// What the board is told each time that it is connected.
    fn preamble(&self) -> Vec<Command> {
        let settings = self.set.iter().copied().map(Command::Set);
        settings.chain([Command::Mode(self.mode()), Command::Test(self.test)]).collect()
    }
}

pub fn run(args: Args, globals: &Globals) -> Result<ExitCode> {
    let store = args.files.store();
    let record = Record::open(store, args.pgn.as_deref(), args.mode(), !args.new && !args.uci)?;
    let session = Session::new(record, args.opponent(globals)?, args.preamble(), args.new);
    match &args.port {
        Some(path) => port::run(session, path)?,
        #[cfg(feature = "sim")]
        None => simulated::run(session, args.events.as_deref(), args.picture.as_deref(), store)?,
        #[cfg(not(feature = "sim"))]
        None => anyhow::bail!("this build has no simulated board: give --port"),
    }
    Ok(ExitCode::SUCCESS)
}
