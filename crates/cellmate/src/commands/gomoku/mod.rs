//! `cellmate gomoku`.

use std::process::ExitCode;

use crate::Globals;

/// Speak the Gomocup protocol
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate gomoku` is not built yet (backend {})", globals.backend)
}
