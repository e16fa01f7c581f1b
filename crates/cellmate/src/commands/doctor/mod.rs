//! `cellmate doctor`.

mod ports;
mod self_test;

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use anyhow::ensure;
use cellmate_engine::{
    backend::{Backend, Link},
    chess::{Driver, MEMORY_FAILED},
    serial,
};
use cellmate_link::{Game, chess::Configuration};

use crate::Globals;

/// List the serial ports, and test a backend
///
/// Nothing is sent to any port but the one named by --backend.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cellmate doctor --backend /dev/ttyUSB0")]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    let out = &mut io::stdout();
    ports::list(out)?;
    writeln!(out, "\nBackend {}: {}", globals.backend, globals.backend.description())?;
    match examine(&globals.backend, out) {
        Ok(()) => writeln!(out, "All is well.").map(|()| ExitCode::SUCCESS),
        Err(error) => writeln!(out, "  FAILED: {error}").map(|()| ExitCode::FAILURE),
    }
    .map_err(Into::into)
}

fn examine(backend: &Backend, out: &mut dyn Write) -> anyhow::Result<()> {
    let (mut driver, core_khz) = match backend {
        Backend::Port(path) => connect(path, out).map(|(driver, khz)| (driver, Some(khz)))?,
        _ => (Driver::open(backend)?, None),
    };
    let build = driver.build();
    let Configuration { table_bits, network_width } = build.configuration;
    writeln!(
        out,
        "  chess core: link version {}, a network {network_width} wide, a table of 2^{table_bits} \
         entries on the chip",
        driver.link_version()
    )?;
    if build.memory_bits != 0 {
        writeln!(out, "  memory: 2^{} more entries", build.memory_bits)?;
    }
    self_test::perft(&mut driver, out)?;
    self_test::bench(&mut driver, core_khz, out)?;
    ensure!(!build.memory_failed, "{MEMORY_FAILED}: try a bitstream with a lower CORE_MHZ");
    Ok(())
}

/// Returns the driver, and the cores' clock.
fn connect(path: &Path, out: &mut dyn Write) -> anyhow::Result<(Driver, u32)> {
    let transport = serial::open(path, Game::Chess)?;
    let board = transport.board();
    let games: Vec<_> = Game::ALL.iter().filter(|&&g| board.plays(g)).map(|g| g.name()).collect();
    let (version, mhz) = (board.version, f64::from(board.core_khz) / 1e3);
    writeln!(out, "  board: serial protocol {version}; {} at {mhz} MHz", games.join(" and "))?;
    Ok((Driver::new(Link::new(transport))?, board.core_khz))
}
