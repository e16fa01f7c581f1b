//! Saves games after every move, by following what the console asks of its cores.

mod chess;
mod gomoku;

use std::{fs, io, path::Path};

use cellmate_formats::store::{GameFile, Kind, Store};
use cellmate_link::{Game, Request, Response};

use chess::ChessRecord;
use gomoku::GomokuRecord;

pub struct Records {
    /// The game that the command line is about.
    first: Game,
    /// The user has named its file.
    is_named: bool,
    chess: ChessRecord,
    gomoku: GomokuRecord,
}

fn same_file(first: &Path, second: &Path) -> bool {
    fs::canonicalize(first)
        .is_ok_and(|first| fs::canonicalize(second).is_ok_and(|second| first == second))
}

impl Records {
    /// `file` is for the game `first`; the other game gets the same name with its own extension.
    pub fn open(
        store: Store,
        first: Game,
        file: Option<&Path>,
        resume: Option<&Path>,
    ) -> anyhow::Result<Self> {
        let open = |game, kind, extension| -> io::Result<GameFile> {
            let Some(file) = file else { return Ok(store.dated_game_file(kind)) };
            Ok(match file.with_extension(extension) {
                _ if game == first => store.game_file(file, kind)?,
                other if other == file => {
                    store.spare_game_file(&file.with_added_extension(extension), kind)
                }
                other => store.spare_game_file(&other, kind),
            })
        };
        let (pgn, psq) =
            (open(Game::Chess, Kind::PGN, "pgn")?, open(Game::Gomoku, Kind::PSQ, "psq")?);
        let source = |game| {
            let path = resume.filter(|_| game == first)?;
            let target = match file {
                None => Target::Unnamed,
                Some(file) if same_file(file, path) => Target::Same,
                Some(_) => Target::Other,
            };
            Some(Source { store, path, target })
        };
        let chess = match source(Game::Chess) {
            Some(source) => ChessRecord::resume(pgn, source)?,
            None => ChessRecord::new(pgn),
        };
        let gomoku = match source(Game::Gomoku) {
            Some(source) => GomokuRecord::resume(psq, source)?,
            None => GomokuRecord::new(psq),
        };
        Ok(Self { first, is_named: file.is_some(), chess, gomoku })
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
            Game::Chess if self.is_named => self.chess.save(),
            Game::Gomoku if self.is_named => self.gomoku.save(),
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

/// The file that a game is resumed from.
struct Source<'a> {
    store: Store,
    path: &'a Path,
    target: Target,
}

/// Where the user wants a resumed game saved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    /// In the file that it came from if the console wrote that, and otherwise in the data folder.
    Unnamed,
    Same,
    Other,
}
