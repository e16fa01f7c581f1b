//! `cellmate play`.

#[cfg(feature = "sim")]
mod console;

use std::{path::PathBuf, process::ExitCode};

use super::{files::Files, rule::RuleName};
use crate::Globals;

const HELP: &str = "\
With no options the window opens on the start screen. Drag a piece, or click it and then its square.
The arrow keys, Home, End and the wheel look back through the game, and Escape opens the menu.

A script's lines are: drag e2 e4, click e2, click, right, middle, point X Y, press, release,
key left|right|home|end|escape, wheel N, menu resign|draw|hint|flip, wait FRAMES, shot FILE.png.

Examples:
  cellmate play
  cellmate play --mode black --level 2 --clock 300+3 --pgn mine.pgn
  cellmate play --game gomoku --mode two --script moves.txt";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Game {
    Chess,
    Chess960,
    Gomoku,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    Two,
    White,
    Black,
}

/// Play chess or Gomoku on the simulated console
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// Go straight to this game [default: chess]
    #[arg(long, ignore_case = true)]
    game: Option<Game>,
    /// What wins in Gomoku: five or more, or exactly five [default: freestyle]
    #[arg(long, ignore_case = true, conflicts_with = "resume")]
    rule: Option<RuleName>,
    /// Two players, or the human's side against the computer [default: the side to move]
    #[arg(long, ignore_case = true)]
    mode: Option<Mode>,
    /// The computer's level: 0 to 8 in chess, 0 to 4 in Gomoku [default: the middle one]
    #[arg(long)]
    level: Option<u8>,
    /// Play with clocks, such as 300+3: the seconds for the game, and those added for each move
    #[arg(long, value_name = "SECONDS+INCREMENT")]
    clock: Option<String>,
    /// Begin a chess game from this position
    #[arg(long, conflicts_with = "resume")]
    fen: Option<String>,
    /// Save games here, and not in the user's data folder; Gomoku is saved in .psq format
    #[arg(long, visible_alias = "psq", value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Continue the last game of this PGN file, or the game of this .psq file
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Work the mouse and the keyboard by this script (- for standard input), with no window
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Begin the script on the start screen, with all that the console remembers
    #[arg(long, requires = "script", conflicts_with_all = ["game", "rule", "mode", "level", "clock", "fen", "resume"])]
    start_screen: bool,
    /// Drag a piece around the window for ten seconds, and print the frames a second
    #[arg(long, conflicts_with_all = ["game", "rule", "mode", "level", "clock", "fen", "pgn", "resume", "script"])]
    benchmark: bool,
    #[command(flatten)]
    files: Files,
}

#[cfg(feature = "sim")]
pub fn run(args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    console::run(&args, &globals.backend)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "sim"))]
pub fn run(_args: Args, _globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("the console is simulated gateware, and this build has no simulator")
}
