//! `cellmate play`.

use std::process::ExitCode;

use crate::Globals;

/// Play on the simulated console
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate play` is not built yet (backend {})", globals.backend)
}
