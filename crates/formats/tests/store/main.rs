//! What is written to users' files, and what is refused.

#[cfg(unix)]
mod crashes;
mod games;
mod outputs;
#[cfg(unix)]
mod writer;

use std::{
    fs,
    path::{Path, PathBuf},
};

use cellmate_formats::{
    notation,
    pgn::{Game, Ply},
    store::{Kind, Scoresheet, Store},
};
use shakmaty::{Chess, Color, KnownOutcome, Outcome};
use tempfile::TempDir;

/// A file in a folder of its own.
fn file_with(contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn new_game(name: &str) -> Game {
    let mut game = Game::new(Chess::default(), []);
    game.tags = vec![("Event".into(), name.into())];
    game
}

fn resume(store: Store, path: &Path) -> std::io::Result<Scoresheet> {
    let file = store.game_file(path, Kind::PGN)?;
    let last = file.last_game().unwrap().unwrap();
    Ok(Scoresheet::resume(file, last))
}

fn position(game: &Game) -> Chess {
    game.main.plies.iter().fold(game.start.clone(), |position, ply| ply.after(&position))
}

/// Does `back`, `resign` or a move.
fn act(game: &mut Game, word: &str) {
    game.outcome = Outcome::Unknown;
    match word {
        "back" => drop(game.main.plies.pop()),
        "resign" => game.outcome = KnownOutcome::Decisive { winner: Color::White }.into(),
        _ => game.main.plies.push(Ply::new(notation::parse_move(&position(game), word).unwrap())),
    }
}
