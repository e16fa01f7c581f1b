//! The chess games of a sitting, in one PGN file after any that it already holds.

use std::{fs, path::Path};

use anyhow::{Context, bail, ensure};
use cellmate_engine::chess::{Game, convert};
use cellmate_formats::{atomic, pgn};
use cellmate_link::{
    Request, Response,
    chess::{Command, LOG_PLIES, Outcome, Reply},
};
use shakmaty::{Chess, Color, KnownOutcome, Position};

use super::{
    Target,
    place::{Place, today},
};
use crate::messages;

const EVENT: &str = "Cellmate console";

pub struct ChessRecord {
    pub place: Place,
    /// The file's text before this game.
    earlier: Vec<u8>,
    text: pgn::Game,
    game: Game,
    /// The console has asked for the book's key or a search, so the next move is the computer's.
    thought: bool,
}

fn new_text() -> pgn::Game {
    let mut text = pgn::Game::new(Chess::default(), []);
    let [year, month, day] = today();
    text.set_tag("Event", EVENT);
    text.set_tag("Date", format!("{year}.{month:02}.{day:02}"));
    text.set_tag("White", "Human");
    text.set_tag("Black", "Human");
    text
}

/// What a file holds, ready for another game to follow.
fn contents(path: &Path) -> anyhow::Result<Vec<u8>> {
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let mut bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        !bytes.contains(&0),
        "{}: a game cannot be added to UTF-16 or binary data",
        path.display()
    );
    while !bytes.is_empty() && !bytes.ends_with(b"\n\n") {
        bytes.push(b'\n');
    }
    Ok(bytes)
}

impl ChessRecord {
    pub fn new(mut place: Place) -> anyhow::Result<Self> {
        let earlier = if place.is_known() { contents(place.path()?)? } else { Vec::new() };
        Ok(Self {
            place,
            earlier,
            text: new_text(),
            game: Game::new(Chess::default()),
            thought: false,
        })
    }

    pub fn resume(&mut self, path: &Path, target: Target) -> anyhow::Result<()> {
        let name = path.display();
        let entry =
            pgn::open(path)?.last().with_context(|| format!("{name}: there is no game"))??;
        entry.warnings.iter().for_each(messages::warn);
        let plies = entry.game.main.plies.len();
        ensure!(
            entry.game.moves().count() == plies,
            "{name}: a game with a null move cannot go on"
        );
        ensure!(
            plies <= LOG_PLIES.into(),
            "{name}: {plies} plies, and the core's log holds {LOG_PLIES}"
        );
        ensure!(
            !convert::needs_chess960(&entry.game.start),
            "{name}: the core does not play Chess960"
        );
        self.text = entry.game;
        self.game = Game::new(self.text.start.clone());
        self.text.moves().for_each(|played| self.game.play(played));

        // The game replaces itself only where nothing of the file is lost by that.
        let ours = self.text.tag("Event") == Some(EVENT);
        if target == Target::Same || (target == Target::Unnamed && ours) {
            let found = contents(path).unwrap_or_default();
            if let Some(earlier) = found.strip_suffix(self.text.to_string().as_bytes()) {
                self.earlier = earlier.to_vec();
                self.place.set(path);
            } else if entry.number == 1 && entry.warnings.is_empty() {
                self.earlier.clear();
            }
        }
        Ok(())
    }

    pub fn black_to_move(&self) -> bool {
        self.game.position().turn() == Color::Black
    }

    pub fn requests(&self) -> Vec<Request> {
        let (planes, state) = convert::position_to_link(&self.text.start);
        let moves =
            self.game.moves().iter().map(|&played| Command::Commit(convert::move_to_link(played)));
        planes.commands(state).into_iter().chain(moves).map(|command| command.encode(0)).collect()
    }

    pub fn note(&mut self, request: Request, response: Response) -> anyhow::Result<()> {
        let command = Command::decode(request)?;
        let thinks = matches!(command, Command::ReadKey | Command::Search { .. });
        let thought = std::mem::replace(&mut self.thought, thinks);
        match (command, Reply::decode(response)) {
            (Command::NewGame, _) => {
                self.earlier = self.whole(false);
                (self.text, self.game) = (new_text(), Game::new(Chess::default()));
                return Ok(());
            }
            (Command::Commit(played), Some(Reply::Played(_))) => {
                let Some(legal) = convert::move_from_link(played, self.game.position()) else {
                    bail!("the core played the illegal move {played}");
                };
                if thought {
                    self.text
                        .set_tag(if self.black_to_move() { "Black" } else { "White" }, "Cellmate");
                }
                self.game.play(legal);
                self.text.main.plies.push(pgn::Ply::new(legal));
            }
            (Command::TakeBack, Some(Reply::Played(_))) => {
                self.game.undo();
                self.text.main.plies.pop();
            }
            _ => return Ok(()),
        }
        let winner = !self.game.position().turn();
        self.text.outcome = match self.game.outcome() {
            Outcome::Ongoing => shakmaty::Outcome::Unknown,
            Outcome::Checkmate => KnownOutcome::Decisive { winner }.into(),
            _ => KnownOutcome::Draw.into(),
        };
        self.save()
    }

    /// The file's text. A game with nothing in it is left out, unless it is wanted.
    fn whole(&self, even_empty: bool) -> Vec<u8> {
        let empty = self.game.moves().is_empty() && self.text.start == Chess::default();
        let text = if even_empty || !empty { self.text.to_string() } else { String::new() };
        [&self.earlier, text.as_bytes()].concat()
    }

    pub fn save(&mut self) -> anyhow::Result<()> {
        let text = self.whole(self.earlier.is_empty());
        Ok(atomic::write(self.place.path()?, text)?)
    }
}
