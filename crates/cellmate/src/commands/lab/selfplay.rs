//! `cellmate lab selfplay`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use cellmate_lab::chess::selfplay::{self, Harvest, Plan};
use cellmate_lab::gomoku::selfplay as gomoku_selfplay;
use cellmate_lab::job::Shard;
use clap::value_parser;

use super::gomoku::{self, GameOptions};
use super::options::{self, Common, Core};
use crate::commands::files::{Rules, Writing};

/// Chess's default. clap must not fill it in, since Gomoku refuses the flag when it is given.
const DEFAULT_RANDOM_PLIES: u8 = 8;

/// Make training positions, for chess in bulletformat, from the model's games against itself
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  cellmate lab selfplay --games 20000 --nodes 5000 --out games.data")]
pub struct Args {
    /// Where the positions go; finished games are kept in FILE.checkpoint
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// The games of the whole job; raise it to go on
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Begin no game after this time, and write what there is
    #[arg(long, value_name = "M", value_parser = options::positive)]
    minutes: Option<f64>,
    /// A move begins no iteration after so many nodes
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=40), help = format!(
        "The random moves that open a game of chess; half of the games get one more [default: {DEFAULT_RANDOM_PLIES}]"
    ))]
    random_plies: Option<u8>,
    /// Play only piece I of N, for `lab merge`
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    core: Core,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    writing: Writing,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let plan = Plan {
        games: args.games.into(),
        time: args.minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes)),
        nodes: args.nodes.into(),
        random_plies: args.random_plies.unwrap_or(DEFAULT_RANDOM_PLIES),
        seed: args.common.seed,
        shard: args.shard,
        threads: args.common.threads(),
        output: args.out,
    };
    let store = args.writing.store();
    let harvest = if args.game.is_gomoku()? {
        ensure!(args.random_plies.is_none(), "--random-plies is for chess");
        let openings = args.game.random_openings(&args.rules, plan.seed)?;
        gomoku_selfplay::run(store, &plan, &gomoku::setup(&args.core)?, &openings)?
    } else {
        selfplay::run_variant(store, &plan, &args.core.setup()?, args.rules.variant)?
    };
    print(harvest, &plan.output, args.common.json)
}

pub fn print(harvest: Harvest, path: &Path, json: bool) -> anyhow::Result<()> {
    let Harvest { games, positions, white_wins, draws, black_wins } = harvest;
    let text = format!(
        "{}: {positions} positions from {games} games (White +{white_wins} ={draws} -{black_wins})",
        path.display()
    );
    Ok(options::print(json, serde_json::json!(harvest), text)?)
}
