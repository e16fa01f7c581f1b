//! `cellmate lab`.

use std::process::ExitCode;

use crate::Globals;

/// Run matches, self-play, training and evolution
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate lab` is not built yet (backend {})", globals.backend)
}
