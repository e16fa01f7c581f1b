//! The command line.

// The printing macros panic on a closed pipe.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod commands;
mod messages;
#[cfg(feature = "sim")]
mod screenshot;
#[cfg(feature = "sim")]
mod window;

use std::{
    ffi::OsString,
    io::{self, BufRead, IsTerminal},
    path::Path,
    process::ExitCode,
};

use cellmate_engine::{backend::Backend, chess::Driver, gomoku::gomocup, protocol};
use cellmate_link::gomoku::MAX_LEVEL;
use clap::Parser;

const EXAMPLES: &str = "\
With no command, cellmate is a chess engine that speaks UCI or XBoard: add it to a chess GUI.

Examples:
  cellmate play
  cellmate --backend /dev/ttyUSB0";

/// A board-game computer made of logic
#[derive(Parser)]
#[command(name = "cellmate", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(flatten)]
    globals: Globals,
    #[command(subcommand)]
    command: Option<Command>,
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

fn main() -> ExitCode {
    match run(Cli::parse_from(arguments())) {
        Ok(status) => status,
        Err(error) if error.chain().any(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            messages::say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Gomocup's managers pass no arguments, and know a brain by its name.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    let name = arguments.first().and_then(|path| Path::new(path).file_name());
    if name.is_some_and(|name| name.as_encoded_bytes().starts_with(b"pbrain-")) {
        arguments.insert(1, "gomoku".into());
    }
    arguments
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    cause.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn serve(backend: Backend) -> anyhow::Result<ExitCode> {
    if io::stdin().is_terminal() {
        messages::say("Cellmate waits for UCI or XBoard commands: try `go`, or `quit` and --help.");
    }
    // Yixin-Board passes no arguments, and fixes its engine's name.
    let first_bytes = io::stdin().lock().fill_buf().map(<[u8]>::to_vec).unwrap_or_default();
    if gomocup::opens(&String::from_utf8_lossy(&first_bytes)) {
        let options = gomocup::Options { backend, level: MAX_LEVEL, messages: false };
        gomocup::serve_varied(options, None, io::stdin(), io::stdout())?;
    } else {
        protocol::serve(backend, Driver::open, io::stdin(), io::stdout())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn run(Cli { globals, command }: Cli) -> anyhow::Result<ExitCode> {
    let Some(command) = command else { return serve(globals.backend) };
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
