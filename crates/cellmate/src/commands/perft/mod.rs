//! `cellmate perft`.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Context;
use cellmate_engine::chess::{Game, convert::move_to_text};
use cellmate_formats::fen;
use cellmate_link::chess::MAX_DEPTH;

use super::{files::Rules, waveform::Waveform};
use crate::{Globals, messages};

/// Count the legal lines from a position
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cellmate perft 4 --fen '4k3/8/8/8/8/8/4P3/4K2R w K - 0 1'")]
pub struct Args {
    /// The length of the lines, in plies
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_DEPTH)))]
    depth: u8,
    /// The position [default: the start position]
    #[arg(long)]
    fen: Option<String>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    waveform: Waveform,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    let game = args
        .fen
        .as_deref()
        .map(|text| read_game(text, args.rules))
        .transpose()?
        .unwrap_or_default();
    let mut driver = args.waveform.open(&globals.backend)?;
    let mut out = io::stdout().lock();
    let written = std::cell::RefCell::new(Ok(()));
    let show =
        |first, count| drop(written.replace(writeln!(out, "{}: {count}", move_to_text(first))));
    let total = driver.divide(&game, args.depth, show, || written.borrow().is_err())?;
    written.into_inner()?;
    writeln!(out, "\nNodes searched: {}", total.context("the count was stopped")?)?;
    Ok(ExitCode::SUCCESS)
}

fn read_game(text: &str, rules: Rules) -> anyhow::Result<Game> {
    let parsed = fen::parse_in(text, rules.variant).context("bad position")?;
    for warning in parsed.warnings {
        messages::warn(warning);
    }
    Ok(Game::new(parsed.position))
}
