//! Saves games after every move, by following what the console asks of its cores, and its
//! snapshot for what the cores do not know.

mod chess;
mod clock;
mod gomoku;
mod position;

use std::{fmt::Display, fs, io, path::Path};

use cellmate_engine::gomoku::psq;
use cellmate_formats::{
    pgn,
    store::{GameFile, Kind, Store},
};
use cellmate_link::{Game, Request, Response};
use cellmate_sim::console::{Clocks, Motive, Snapshot, TimeControl};
use shakmaty::Chess;

use chess::ChessRecord;
pub use chess::chess_requests;
use gomoku::GomokuRecord;

/// Gives the year, the month and the day.
pub type Calendar = fn() -> [u64; 3];

pub struct Records {
    /// The game that the command line is about.
    first: Game,
    /// The user has named its file.
    is_named: bool,
    chess: ChessRecord,
    gomoku: GomokuRecord,
    snapshot: Snapshot,
}

/// A game that has been saved.
pub struct Progress<'a> {
    pub file: &'a Path,
    pub plies: usize,
    /// It can go on, from the file's last game.
    pub is_open: bool,
}

fn warn(store: Store, problem: impl Display) {
    (store.tell)(&format!("warning: {problem}"));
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
        Ok(Self { first, is_named: file.is_some(), chess, gomoku, snapshot: Snapshot::default() })
    }

    /// For a host with no files, which stores the games itself. They go on from these.
    pub fn in_memory(
        first: Game,
        chess: Option<pgn::Game>,
        gomoku: Option<psq::Record>,
        calendar: Calendar,
    ) -> anyhow::Result<Self> {
        let chess = ChessRecord::in_memory(chess, calendar)?;
        let gomoku = GomokuRecord::in_memory(gomoku)?;
        Ok(Self { first, is_named: false, chess, gomoku, snapshot: Snapshot::default() })
    }

    /// Goes on in place with the unfinished game of an earlier sitting. Later games get a new file.
    /// `None` if the file's last game has ended since.
    pub fn recall(store: Store, game: Game, file: &Path) -> anyhow::Result<Option<Self>> {
        let mut records = Self::open(store, game, None, Some(file))?;
        match game {
            Game::Chess => records.chess.next_file = Some(store.dated_game_file(Kind::PGN)),
            Game::Gomoku => records.gomoku.next_file = Some(store.dated_game_file(Kind::PSQ)),
        }
        Ok(Some(records).filter(|records| !records.has_ended(game)))
    }

    /// Begins the chess game from a position.
    pub fn begin_at(&mut self, start: Chess) {
        self.chess.begin(start, None);
    }

    /// Names the clocks of the first game, from its next change on.
    pub fn set_time_control(&mut self, control: TimeControl) {
        self.chess.control = Some(control).filter(|_| self.first == Game::Chess);
    }

    /// The clocks of the first game, as its file has them.
    pub fn clocks(&self) -> Option<Clocks> {
        self.chess.clocks().filter(|_| self.first == Game::Chess)
    }

    pub fn chess_game(&self) -> &cellmate_engine::chess::Game {
        self.chess.game()
    }

    pub fn pgn(&self) -> &pgn::Game {
        self.chess.text()
    }

    pub fn psq(&self) -> &psq::Record {
        self.gomoku.text()
    }

    /// In memory: the PGN of the games that have been left since the last call.
    pub fn take_closed(&mut self) -> String {
        self.chess.take_closed()
    }

    pub fn has_ended(&self, game: Game) -> bool {
        match game {
            Game::Chess => self.chess.has_ended(),
            Game::Gomoku => self.gomoku.has_ended(),
        }
    }

    pub fn progress(&self, game: Game) -> Option<Progress<'_>> {
        match game {
            Game::Chess => self.chess.progress(),
            Game::Gomoku => self.gomoku.progress(),
        }
    }

    pub fn black_to_move(&self) -> bool {
        match self.first {
            Game::Chess => self.chess.black_to_move(),
            Game::Gomoku => self.gomoku.black_to_move(),
        }
    }

    /// What begins a new game in a core, and plays the recorded moves.
    pub fn requests(&self, game: Game) -> Vec<Request> {
        match game {
            Game::Chess => {
                let new_game = cellmate_link::chess::Command::NewGame.encode(0);
                [vec![new_game], chess_requests(self.chess.game())].concat()
            }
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
            _ if request.id == Motive::Look as u8 => Ok(()),
            Game::Chess => self.chess.note(request, response, self.snapshot),
            Game::Gomoku => self.gomoku.note(request, response),
        }
    }

    pub fn observe(&mut self, snapshot: Snapshot) -> anyhow::Result<()> {
        let before = std::mem::replace(&mut self.snapshot, snapshot);
        match snapshot.preferences().game {
            game if game != before.preferences().game || snapshot.ending() == before.ending() => {}
            Game::Chess => self.chess.end(snapshot)?,
            Game::Gomoku => self.gomoku.ending = snapshot.ending(),
        }
        Ok(())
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
