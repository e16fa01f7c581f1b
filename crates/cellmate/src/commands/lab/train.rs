//! `cellmate lab train`.

use std::path::PathBuf;

use anyhow::ensure;
use cellmate_engine::chess::load_network;
use cellmate_lab::gomoku;
use cellmate_lab::train::{self, Epoch, Plan, Recipe};
use cellmate_link::chess::Configuration;
use clap::value_parser;

use super::gomoku::GameName;
use super::options::{self, Common};
use crate::{commands::files::Writing, messages};

// Chess's defaults. clap must not fill them in, since Gomoku refuses these flags when they are given.
const DEFAULT_RATE: f32 = 0.3;
const DEFAULT_RESULT_WEIGHT: f32 = 0.15;
const DEFAULT_SCALE: f32 = 200.0;

/// Train a network on positions in bulletformat, or Gomoku's on its self-play
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  cellmate lab train first.data second.data --start old.cmnw --epochs 20 --out new.cmnw")]
pub struct Args {
    /// Files of positions, such as `selfplay` writes
    #[arg(required = true, value_name = "DATA")]
    data: Vec<PathBuf>,
    /// Where the network goes
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// A network to go on from; at another width only its piece-square values carry over, except
    /// from 32 to 128. In Gomoku, the settings whose learned lists are learned afresh
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Neurons for each side: 8, 16, 32, 64 or 128 [default: as in --start, or the engine build]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Fit the piece-square values alone, and leave the network silent
    #[arg(long)]
    piece_square_only: bool,
    /// Passes over the data; 0 only measures the held-out loss
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(..=1_000_000))]
    epochs: u32,
    #[arg(long, help = format!("The largest step of a weight, in units of its last bit [default: {DEFAULT_RATE}]"))]
    rate: Option<f32>,
    /// How hard a weight is drawn towards those of its piece, rank and file [default: by the
    /// amount of data]
    #[arg(long)]
    decay: Option<f32>,
    #[arg(long, value_name = "PART", help = format!(
        "The game's result is this part of the target, and the search's score the rest [default: {DEFAULT_RESULT_WEIGHT}]"
    ))]
    result_weight: Option<f32>,
    #[arg(long, value_name = "CP", help = format!(
        "The centipawns that multiply the odds of winning by e [default: {DEFAULT_SCALE}]"
    ))]
    scale: Option<f32>,
    #[command(flatten)]
    game: GameName,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    writing: Writing,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if args.game.is_gomoku() { run_gomoku(args) } else { run_chess(args) }
}

fn run_gomoku(args: Args) -> anyhow::Result<()> {
    for (flag, given) in [
        ("--width", args.width.is_some()),
        ("--piece-square-only", args.piece_square_only),
        ("--rate", args.rate.is_some()),
        ("--decay", args.decay.is_some()),
        ("--result-weight", args.result_weight.is_some()),
        ("--scale", args.scale.is_some()),
    ] {
        ensure!(!given, "{flag} is for chess");
    }
    let setup = gomoku::Setup::new(args.start.as_deref(), &[], None, None)?;
    let plan = gomoku::train::Plan::new(args.data, args.out, args.epochs, args.common.seed);
    let losses = gomoku::train::run(args.writing.store(), &plan, &setup, messages::warn)?;
    let ([before, after], [first, last]) = (losses.evaluation, losses.priorities);
    let text = format!(
        "{}: from {} positions; held-out loss {before:.6} to {after:.6}, of the priorities {first:.3} to {last:.3}",
        plan.output.display(),
        losses.positions
    );
    Ok(options::print(args.common.json, serde_json::json!(losses), text)?)
}

fn run_chess(args: Args) -> anyhow::Result<()> {
    let Args { piece_square_only, epochs, decay, common, .. } = args;
    let (rate, scale) = (args.rate.unwrap_or(DEFAULT_RATE), args.scale.unwrap_or(DEFAULT_SCALE));
    let result_weight = args.result_weight.unwrap_or(DEFAULT_RESULT_WEIGHT);
    let start = args.start.as_deref().map(load_network).transpose()?;
    let width = args.width.or(start.as_ref().map(|network| network.width));
    let width = width.unwrap_or(Configuration::ENGINE.network_width.into());
    let seed = common.seed;
    let recipe =
        Recipe { width, piece_square_only, epochs, rate, decay, result_weight, scale, seed };
    let plan = Plan { data: args.data, start, recipe, threads: common.threads(), output: args.out };
    train::run_in(args.writing.store(), &plan, |report| {
        let Epoch { epoch, training_loss, held_out_loss } = report;
        let training = training_loss.map(|loss| format!(", training loss {loss:.6}"));
        let training = training.unwrap_or_default();
        let text = format!("Epoch {epoch}: held-out loss {held_out_loss:.6}{training}");
        options::print(common.json, serde_json::json!(report), text)
            .map_err(cellmate_lab::Error::Write)
    })?;
    Ok(())
}
