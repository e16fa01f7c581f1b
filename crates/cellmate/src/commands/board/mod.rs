//! `cellmate board`.

use std::process::ExitCode;

use crate::Globals;

/// Play on the sensor board, real or simulated
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate board` is not built yet (backend {})", globals.backend)
}
