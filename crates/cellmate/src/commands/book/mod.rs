//! `cellmate book`.

mod build;
mod grow;
mod show;

use std::process::ExitCode;

use crate::Globals;

/// Make and inspect opening books
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cellmate book build games.pgn --output games.bin")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Build(build::Args),
    Grow(grow::Args),
    Show(show::Args),
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    match args.action {
        Action::Build(args) => build::run(args),
        Action::Grow(args) => grow::run(args, globals).map(|()| ExitCode::SUCCESS),
        Action::Show(args) => show::run(args).map(|()| ExitCode::SUCCESS),
    }
}
