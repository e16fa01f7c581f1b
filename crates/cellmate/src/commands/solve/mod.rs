//! `cellmate solve`.

use std::process::ExitCode;

use crate::Globals;

/// Solve a suite of test positions
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate solve` is not built yet (backend {})", globals.backend)
}
