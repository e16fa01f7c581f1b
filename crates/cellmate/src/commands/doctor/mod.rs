//! `cellmate doctor`.

use std::process::ExitCode;

use crate::Globals;

/// Check the ports and test a backend
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate doctor` is not built yet (backend {})", globals.backend)
}
