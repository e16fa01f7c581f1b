//! `cellmate perft`.

use std::process::ExitCode;

use crate::Globals;

/// Count the legal lines from a position
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate perft` is not built yet (backend {})", globals.backend)
}
