//! Reports what is wrong in the input while the work goes on.

use std::{fmt::Display, path::Path, process::ExitCode};

use cellmate_formats::{Dialect, Problem, pgn, text};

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

    /// Hands each sound game of a PGN file to `work`, and reports the others. A game that ends in
    /// an illegal move is both reported and handed over without it.
    pub fn each_game(
        &mut self,
        path: &Path,
        dialect: Dialect,
        mut work: impl FnMut(pgn::Entry) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let games = text::open_with(path, dialect).map(pgn::Reader::new);
        let Ok(mut games) = games.inspect_err(|problem| self.refuse(problem)) else {
            return Ok(());
        };
        let mut any = false;
        while let Some(entry) = games.next() {
            any = true;
            let usable = entry.map(Some).unwrap_or_else(|problem| {
                let part = games.take_legal_part();
                let rest = if part.is_some() { "; the moves before it are used" } else { "" };
                self.refuse(format_args!("{problem}{rest}"));
                part
            });
            if let Some(entry) = usable {
                self.warn(&entry.warnings);
                work(entry)?;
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
