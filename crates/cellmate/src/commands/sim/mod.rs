//! `cellmate sim`.

#[cfg(all(unix, feature = "sim"))]
mod board;
#[cfg(all(unix, feature = "sim"))]
mod terminal;

use std::process::ExitCode;

use crate::Globals;

/// Run a simulated board behind a pseudo-terminal
///
/// The ULX3S's engine build runs from its UART pins inward, until it is interrupted. The first
/// line printed is the path to give to --backend.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cellmate sim --pty\n  cellmate doctor --backend /dev/pts/3")]
pub struct Args {
    /// Serve the board's serial line on a new pseudo-terminal
    #[arg(long, required = true)]
    pty: bool,
    /// Print the LCD's two rows whenever they change
    #[arg(long)]
    lcd: bool,
}

#[cfg(all(unix, feature = "sim"))]
pub fn run(args: Args, _globals: &Globals) -> anyhow::Result<ExitCode> {
    board::serve(args.lcd)
}

#[cfg(not(all(unix, feature = "sim")))]
pub fn run(_args: Args, _globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("a simulated board needs a Unix system and a build with the simulator")
}
