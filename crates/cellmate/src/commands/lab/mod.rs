//! `cellmate lab`.

mod evolve;
mod gomoku;
mod matches;
mod merge;
mod options;
mod selfplay;
mod train;
mod wdl;

use std::process::ExitCode;

use crate::Globals;

/// Run matches, self-play, training and evolution
#[derive(clap::Args)]
#[command(after_help = "\
A job that was stopped goes on where it was when the same command is run again.

Example:
  cellmate lab selfplay --games 20000 --out games.data
  cellmate lab train games.data --out new.cmnw
  cellmate lab match --network new.cmnw --nodes 20000 --games 400")]
pub struct Args {
    #[command(subcommand)]
    job: Job,
}

#[derive(clap::Subcommand)]
enum Job {
    Match(Box<matches::Args>),
    Selfplay(selfplay::Args),
    Train(train::Args),
    Evolve(evolve::Args),
    Merge(merge::Args),
    Wdl(wdl::Args),
}

pub fn run(args: Args, _globals: &Globals) -> anyhow::Result<ExitCode> {
    match args.job {
        Job::Match(args) => matches::run(*args),
        Job::Selfplay(args) => selfplay::run(args),
        Job::Train(args) => train::run(args),
        Job::Evolve(args) => evolve::run(args),
        Job::Merge(args) => merge::run(args),
        Job::Wdl(args) => wdl::run(args),
    }
    .map(|()| ExitCode::SUCCESS)
}
