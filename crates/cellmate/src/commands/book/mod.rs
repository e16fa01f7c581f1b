//! `cellmate book`.

use std::process::ExitCode;

use crate::Globals;

/// Build opening books
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`cellmate book` is not built yet (backend {})", globals.backend)
}
