//! `cellmate analyse`.

use std::process::ExitCode;

use crate::Globals;

/// Annotate games with evaluations and better lines
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate analyse` is not built yet (backend {})", globals.backend)
}
