//! The one way in which commands write users' files.
//!
//! | To write | Use |
//! |---|---|
//! | a whole file: a picture, a book, a job's result | [`Output`] |
//! | a chess game, move by move | [`Scoresheet`] |
//! | another game's text, move by move | [`GameFile`] |
//!
//! ```
//! use cellmate_formats::{notation, pgn::{Game, Ply}, store::{Kind, Scoresheet, Store}};
//!
//! let folder = tempfile::tempdir()?;
//! let (path, store) = (folder.path().join("club.pgn"), Store::default());
//! let file = store.game_file(&path, Kind::PGN)?;
//! let mut sheet = Scoresheet::new(file, Game::new(Default::default(), []));
//! let e4 = notation::parse_move(&sheet.game().start, "e4")?;
//! sheet.change(|game| game.main.plies.push(Ply::new(e4)))?;
//! assert!(std::fs::read_to_string(&path)?.ends_with("1. e4 *\n\n"));
//! assert!(store.game_file(&path, Kind::PGN).is_err(), "the file is in use");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game_file;
mod kind;
mod last_game;
mod names;
mod output;
mod scoresheet;

pub use game_file::GameFile;
pub use kind::Kind;
pub use last_game::LastGame;
pub use names::{games_folder, today};
pub use output::Output;
pub use scoresheet::Scoresheet;

use crate::Dialect;

/// The user's choices, from which files are opened.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Store {
    pub dialect: Dialect,
    /// Write even to a file that holds something else. A file in use or read-only is still refused.
    pub force: bool,
    /// Gets what the user should hear, such as where a game went.
    pub tell: fn(&str),
}

impl Default for Store {
    fn default() -> Self {
        Self { dialect: Dialect::default(), force: false, tell: |_| {} }
    }
}
