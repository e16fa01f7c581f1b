//! `cellmate gomoku`.

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use cellmate_engine::gomoku::gomocup::{self, Options};
use cellmate_link::gomoku::MAX_LEVEL;

use crate::{Globals, messages};

/// Be a Gomoku engine that speaks the Gomocup protocol
#[derive(clap::Args)]
#[command(after_help = "\
A copy of the program, or a link to it, whose name starts with pbrain- does the same.

Example:
  printf 'START 15\\nTURN 7,7\\nEND\\n' | cellmate gomoku --backend model")]
pub struct Args {
    /// From 0, the easy one-pass scorer, to 4, full strength
    #[arg(long, default_value_t = MAX_LEVEL, value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_LEVEL)))]
    skill: u8,
    /// Send a MESSAGE with each move's depth, score and nodes
    #[arg(long)]
    messages: bool,
    /// Decides among moves that are nearly equal [default: another for each run]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(Args { skill, messages, seed }: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    if io::stdin().is_terminal() {
        messages::say("Cellmate waits for Gomocup commands: try `START 15`, `TURN 7,7` and `END`.");
    }
    let options = Options { backend: globals.backend.clone(), level: skill, messages };
    gomocup::serve_varied(options, seed, io::stdin(), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
