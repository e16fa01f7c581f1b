//! The command line.

mod commands;
mod window;

use std::process::ExitCode;

use cellmate_engine::backend::Backend;
use clap::Parser;

/// A board-game computer made of logic
#[derive(Parser)]
#[command(name = "cellmate", version)]
pub struct Cli {
    #[command(flatten)]
    globals: Globals,
    #[command(subcommand)]
    command: Command,
}

/// Options that every command takes.
#[derive(clap::Args)]
pub struct Globals {
    /// What answers: sim, model, or a serial port's path
    #[arg(long, global = true, env = "CELLMATE_BACKEND", default_value_t)]
    pub backend: Backend,
}

#[derive(clap::Subcommand)]
enum Command {
    Analyse(commands::analyse::Args),
    Bench(commands::bench::Args),
    Board(commands::board::Args),
    Book(commands::book::Args),
    Doctor(commands::doctor::Args),
    Gomoku(commands::gomoku::Args),
    Lab(commands::lab::Args),
    Manual(commands::manual::Args),
    Perft(commands::perft::Args),
    Play(commands::play::Args),
    Sim(commands::sim::Args),
    Solve(commands::solve::Args),
}

fn main() -> anyhow::Result<ExitCode> {
    let Cli { globals, command } = Cli::parse();
    match command {
        Command::Analyse(args) => commands::analyse::run(args, &globals),
        Command::Bench(args) => commands::bench::run(args, &globals),
        Command::Board(args) => commands::board::run(args, &globals),
        Command::Book(args) => commands::book::run(args, &globals),
        Command::Doctor(args) => commands::doctor::run(args, &globals),
        Command::Gomoku(args) => commands::gomoku::run(args, &globals),
        Command::Lab(args) => commands::lab::run(args, &globals),
        Command::Manual(args) => commands::manual::run(args, &globals),
        Command::Perft(args) => commands::perft::run(args, &globals),
        Command::Play(args) => commands::play::run(args, &globals),
        Command::Sim(args) => commands::sim::run(args, &globals),
        Command::Solve(args) => commands::solve::run(args, &globals),
    }
}
