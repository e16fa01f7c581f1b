//! Reports what is wrong in the input while the work goes on.

use std::{fmt::Display, path::Path, process::ExitCode};

use cellmate_formats::{Problem, pgn};

use crate::messages::{say, warn};

/// Remembers whether anything was refused, for the exit status.
#[derive(Default)]
pub struct Tally {
    refused: bool,
}

impl Tally {
    pub fn warn(&self, warnings: &[Problem]) {
        warnings.iter().for_each(warn);
    }

    pub fn refuse(&mut self, cause: impl Display) {
        self.refused = true;
        say(format_args!("error: {cause}"));
    }

    /// Hands each sound game of a PGN file to `work`, and reports the others.
    pub fn each_game(
        &mut self,
        path: &Path,
        mut work: impl FnMut(pgn::Entry) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Ok(mut games) = pgn::open(path).inspect_err(|problem| self.refuse(problem)) else {
            return Ok(());
        };
        let mut any = false;
        for entry in &mut games {
            any = true;
            match entry {
                Ok(entry) => {
                    self.warn(&entry.warnings);
                    work(entry)?;
                }
                Err(problem) => self.refuse(problem),
            }
        }
        self.warn(&games.take_warnings());
        if !any {
            self.refuse(format_args!("{}: there is no game in it", games.name()));
        }
        Ok(())
    }

    pub fn status(&self) -> ExitCode {
        if self.refused { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}
