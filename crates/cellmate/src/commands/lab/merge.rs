//! `cellmate lab merge`.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use cellmate_lab::chess::{hindsight::Hindsight, selfplay};
use cellmate_lab::contest::{self, Sprt};
use cellmate_lab::gomoku;
use cellmate_lab::job::{Header, checkpoint_path};

use super::options;
use crate::commands::files::Writing;

/// Join the shards of a match or of self-play, finished or not
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  cellmate lab match --nodes 20000 --games 400 --skill 7 --shard 1/2 --pgn part1.pgn
  cellmate lab match --nodes 20000 --games 400 --skill 7 --shard 2/2 --pgn part2.pgn
  cellmate lab merge part1.pgn part2.pgn --out whole.pgn")]
pub struct Args {
    /// The shards' outputs, or their checkpoints
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// Where the games or the positions go
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Judge a match by a sequential test between two Elo differences
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// In self-play, take this part of each score from the rest of its game
    #[arg(long, value_name = "PART")]
    hindsight: Option<Hindsight>,
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    writing: Writing,
}

fn checkpoint_of(shard: &Path) -> PathBuf {
    let is_checkpoint = shard.extension().is_some_and(|extension| extension == "checkpoint");
    if is_checkpoint { shard.to_owned() } else { checkpoint_path(shard) }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let checkpoints = Vec::from_iter(args.shards.iter().map(|shard| checkpoint_of(shard)));
    let (header, out) = (Header::read(&checkpoints[0])?, args.out.as_deref());
    let store = args.writing.store();
    match header.kind.as_str() {
        contest::KIND => {
            ensure!(args.hindsight.is_none(), "--hindsight is for self-play, and this is a match");
            let report = contest::merge_in(store, &checkpoints, &header, args.sprt, out)?;
            Ok(options::print(args.json, report.to_json(), &report)?)
        }
        kind @ (selfplay::KIND | gomoku::selfplay::KIND) => {
            ensure!(args.sprt.is_none(), "--sprt is for matches, and these shards are self-play");
            let out = out.context("give --out FILE for the merged positions")?;
            let harvest = if kind == selfplay::KIND {
                let hindsight = args.hindsight.unwrap_or(Hindsight::NONE);
                selfplay::merge_with(store, &checkpoints, &header, out, hindsight)?
            } else {
                ensure!(args.hindsight.is_none(), "--hindsight is for chess");
                gomoku::selfplay::merge(store, &checkpoints, &header, out)?
            };
            super::selfplay::print(harvest, out, args.json)
        }
        kind => bail!("{}: `{kind}` has no shards to merge", checkpoints[0].display()),
    }
}
