//! Saves games after every move, by following what the console asks of its cores.

mod chess;
mod gomoku;
mod place;

use std::{fs, path::Path};

use cellmate_formats::atomic;
use cellmate_link::{Game, Request, Response};

use chess::ChessRecord;
use gomoku::GomokuRecord;
use place::Place;

pub struct Records {
    /// The game that the command line is about.
    first: Game,
    chess: ChessRecord,
    gomoku: GomokuRecord,
}

fn same_file(first: &Path, second: &Path) -> bool {
    fs::canonicalize(first)
        .is_ok_and(|first| fs::canonicalize(second).is_ok_and(|second| first == second))
}

impl Records {
    /// `file` is for the game `first`; the other game gets the same name with its own extension.
    pub fn open(first: Game, file: Option<&Path>, resume: Option<&Path>) -> anyhow::Result<Self> {
        file.map(atomic::check_writable).transpose()?;
        let place = |game, extension| {
            let path = file.map(|file| match file.with_extension(extension) {
                _ if game == first => file.to_owned(),
                other if other == file => file.with_added_extension(extension),
                other => other,
            });
            Place::new(path, extension)
        };
        let mut records = Self {
            first,
            chess: ChessRecord::new(place(Game::Chess, "pgn"))?,
            gomoku: GomokuRecord::new(place(Game::Gomoku, "psq")),
        };
        if let Some(path) = resume {
            let target = match file {
                None => Target::Unnamed,
                Some(file) if same_file(file, path) => Target::Same,
                Some(_) => Target::Other,
            };
            match first {
                Game::Chess => records.chess.resume(path, target)?,
                Game::Gomoku => records.gomoku.resume(path, target)?,
            }
        }
        Ok(records)
    }

    pub fn black_to_move(&self) -> bool {
        match self.first {
            Game::Chess => self.chess.black_to_move(),
            Game::Gomoku => self.gomoku.black_to_move(),
        }
    }

    /// What puts the recorded game into a fresh core.
    pub fn requests(&self, game: Game) -> Vec<Request> {
        match game {
            Game::Chess => self.chess.requests(),
            Game::Gomoku => self.gomoku.requests(),
        }
    }

    /// Writes a file that the user has named, so that it exists before any move is made.
    pub fn save_first(&mut self) -> anyhow::Result<()> {
        match self.first {
            Game::Chess if self.chess.place.is_known() => self.chess.save(),
            Game::Gomoku if self.gomoku.place.is_known() => self.gomoku.save(),
            _ => Ok(()),
        }
    }

    /// Takes a request of the console with its last response.
    pub fn note(&mut self, game: Game, request: Request, response: Response) -> anyhow::Result<()> {
        match game {
            Game::Chess => self.chess.note(request, response),
            Game::Gomoku => self.gomoku.note(request, response),
        }
    }
}

/// Where the user wants a resumed game saved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    /// In the file that it came from if the console wrote that, and otherwise in the data folder.
    Unnamed,
    Same,
    Other,
}
