//! Sets up the simulated console, its cores and its records.

mod cores;
mod lcd;
mod live;
mod record;
mod script;

use std::path::Path;

use anyhow::ensure;
use cellmate_engine::backend::Backend;
use cellmate_formats::text;
use cellmate_link::Game;
use cellmate_sim::console::{
    Console,
    layout::{Mode, Setup, top_level},
};

use super::Args;
use cores::{Pace, Wiring};
use record::Records;

fn is_psq(path: &Path) -> bool {
    text::unpacked_name(path)
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("psq"))
}

pub fn run(args: &Args, backend: &Backend) -> anyhow::Result<()> {
    let game = match args.game {
        Some(super::Game::Chess) => Game::Chess,
        Some(super::Game::Gomoku) => Game::Gomoku,
        None if args.resume.as_deref().or(args.pgn.as_deref()).is_some_and(is_psq) => Game::Gomoku,
        None => Game::Chess,
    };
    let top = top_level(game);
    ensure!(args.level.unwrap_or(0) <= top, "the levels of {} are 0 to {top}", game.name());

    let store = args.files.store();
    let records = Records::open(store, game, args.pgn.as_deref(), args.resume.as_deref())?;
    let mode = match args.mode {
        Some(super::Mode::Two) => Mode::Two,
        Some(super::Mode::White) => Mode::White,
        Some(super::Mode::Black) => Mode::Black,
        None if records.black_to_move() => Mode::Black,
        None => Mode::White,
    };
    let setup = Setup { game, mode, level: args.level, resume: args.resume.is_some() };

    if let Some(path) = &args.script {
        let script = script::Script::read(path, setup, store)?;
        let mut console = Console::new(Wiring::new(backend, Pace::Lockstep, records)?);
        console.cores.records.save_first()?;
        console.start(setup);
        return script.run(&mut console);
    }

    let mut console = Console::new(Wiring::new(backend, Pace::Threads, records)?);
    let chosen = args.game.is_some() || args.mode.is_some() || args.level.is_some();
    if chosen || setup.resume || args.benchmark {
        console.start(setup);
    }
    if args.benchmark { live::benchmark(console) } else { live::play(console) }
}
