//! Why a job could not go on.

use std::fmt::Display;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not go on. A player's misconduct is not an error: it loses the game.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read, understood or written.
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: String },
    /// A user's text could not be read. The message names the place.
    #[error(transparent)]
    Text(#[from] cellmate_formats::Problem),
    /// An output could not be written. The message names it.
    #[error(transparent)]
    Write(std::io::Error),
    /// A player could not be set up.
    #[error("{name}: {problem}")]
    Player { name: String, problem: String },
    /// The job's options make no sense.
    #[error("{0}")]
    Options(String),
}

impl Error {
    pub fn file(path: &Path, problem: impl Display) -> Self {
        Self::File { path: path.to_owned(), problem: problem.to_string() }
    }

    pub fn player(name: &str, problem: impl Display) -> Self {
        Self::Player { name: name.to_owned(), problem: problem.to_string() }
    }
}
