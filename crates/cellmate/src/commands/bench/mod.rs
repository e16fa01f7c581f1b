//! `cellmate bench`.

use std::process::ExitCode;

use crate::Globals;

/// Search a fixed set of positions
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate bench` is not built yet (backend {})", globals.backend)
}
