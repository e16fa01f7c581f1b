//! `cellmate manual`.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Globals};

/// Where each shell looks for completions, under a `share` folder.
const COMPLETIONS: [(Shell, &str, &str); 3] = [
    (Shell::Bash, "bash-completion/completions", "cellmate"),
    (Shell::Fish, "fish/vendor_completions.d", "cellmate.fish"),
    (Shell::Zsh, "zsh/site-functions", "_cellmate"),
];

/// Write the manual page or shell completions
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cellmate manual | man -l -\n  cellmate manual --into ~/.local/share"
)]
pub struct Args {
    /// Print this shell's completions in place of the manual page
    #[arg(long, value_name = "SHELL")]
    completions: Option<Shell>,
    /// Put a page for each command, and completions for bash, fish and zsh, under this share folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "completions")]
    into: Option<PathBuf>,
}

pub fn run(args: Args, _globals: &Globals) -> anyhow::Result<ExitCode> {
    match (args.into, args.completions) {
        (Some(share), _) => {
            install(&share).with_context(|| format!("{} cannot be written", share.display()))?;
        }
        (None, Some(shell)) => io::stdout().write_all(&completions(shell))?,
        (None, None) => {
            clap_mangen::Man::new(Cli::command().disable_help_subcommand(true))
                .render(&mut io::stdout())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The generator panics if it cannot write, so it writes to memory.
fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cellmate", &mut script);
    script
}

fn install(share: &Path) -> io::Result<()> {
    let pages = share.join("man/man1");
    fs::create_dir_all(&pages)?;
    clap_mangen::generate_to(Cli::command(), pages)?;
    for (shell, folder, name) in COMPLETIONS {
        fs::create_dir_all(share.join(folder))?;
        fs::write(share.join(folder).join(name), completions(shell))?;
    }
    Ok(())
}
