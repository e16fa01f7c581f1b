//! `cellmate manual`.

use std::process::ExitCode;

use crate::Globals;

/// Write the manual page or shell completions
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate manual` is not built yet (backend {})", globals.backend)
}
