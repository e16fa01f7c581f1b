//! `cellmate sim`.

use std::process::ExitCode;

use crate::Globals;

/// Run a simulated board behind a pseudo-terminal
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate sim` is not built yet (backend {})", globals.backend)
}
