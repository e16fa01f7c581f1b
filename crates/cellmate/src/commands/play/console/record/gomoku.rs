//! The Gomoku game, in a .psq file. Such a file holds one game, so an earlier one moves aside.

use std::{fs, path::Path};

use anyhow::{Context, ensure};
use cellmate_engine::gomoku::psq;
use cellmate_formats::{atomic, text};
use cellmate_link::{
    Request, Response,
    gomoku::{Command, Reply},
};
use cellmate_sim::console::layout::GOMOKU_SIZE;

use super::{
    Target,
    place::{Place, claim_numbered},
};
use crate::messages;

pub struct GomokuRecord {
    pub place: Place,
    game: psq::Game,
    /// The file holds this game, and may be overwritten.
    in_file: bool,
}

fn empty_game() -> psq::Game {
    psq::Game::new(GOMOKU_SIZE, [])
}

impl GomokuRecord {
    pub fn new(place: Place) -> Self {
        Self { place, game: empty_game(), in_file: false }
    }

    pub fn resume(&mut self, path: &Path, target: Target) -> anyhow::Result<()> {
        let (text, warning) = text::open(path)?.read_all()?;
        warning.iter().for_each(messages::warn);
        self.game = text.parse().with_context(|| path.display().to_string())?;
        let size = self.game.size;
        ensure!(
            size == GOMOKU_SIZE,
            "{}: the console's board is 15x15, not {size}x{size}",
            path.display()
        );
        let ours = path.is_file() && text == psq::Game::new(size, self.game.cells()).to_string();
        if ours && target != Target::Other {
            self.place.set(path);
            self.in_file = true;
        }
        Ok(())
    }

    pub fn black_to_move(&self) -> bool {
        self.game.moves.len().is_multiple_of(2)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.game.cells().map(|cell| Command::Place(cell).encode(0)).collect()
    }

    pub fn note(&mut self, request: Request, response: Response) -> anyhow::Result<()> {
        match (Command::decode(request)?, Reply::decode(response)) {
            (Command::NewGame(_), _) => {
                (self.game, self.in_file) = (empty_game(), false);
                return Ok(());
            }
            (Command::Place(cell), Some(Reply::Played(_))) => {
                self.game.moves.push(psq::Move { cell, milliseconds: 0 });
            }
            (Command::TakeBack, Some(Reply::Played(_))) => drop(self.game.moves.pop()),
            _ => return Ok(()),
        }
        self.save()
    }

    pub fn save(&mut self) -> anyhow::Result<()> {
        let path = self.place.path()?;
        if !self.in_file && path.is_file() {
            let old = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            if !old.is_empty() && old != empty_game().to_string().as_bytes() {
                if self.game.moves.is_empty() {
                    return Ok(());
                }
                let aside = claim_numbered(path)?;
                atomic::write(&aside, old)?;
                messages::say(format_args!("The earlier game is now in {}", aside.display()));
            }
        }
        self.in_file = true;
        Ok(atomic::write(path, self.game.to_string())?)
    }
}
