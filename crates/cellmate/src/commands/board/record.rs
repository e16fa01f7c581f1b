//! The PGN file. Its last game follows the board, and all before it is kept as it was.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cellmate_engine::chess::Game;
use cellmate_formats::{
    atomic,
    pgn::{self, Ply},
    text::{self, Lines},
};
use cellmate_tracker::{Ending, Mode, State};
use shakmaty::{Chess, Color, KnownOutcome, Outcome, Position};

use super::client::{self, Cause, View};
use crate::messages;

/// A board that has gone back further than this while unwatched is playing another game.
const UNSEEN_TAKEBACK: usize = 2;

pub struct Record {
    path: Option<PathBuf>,
    mode: Mode,
    earlier: String,
    last: pgn::Game,
    /// The last game's own text, for as long as it is unchanged.
    last_text: Option<String>,
    /// Whether the last game is the one on the board.
    on_board: bool,
    may_resume: bool,
}

/// The plies that two games share, if they have the same start.
pub fn shared_plies(ours: &Game, theirs: &Game) -> Option<usize> {
    let same = ours.moves().iter().zip(theirs.moves()).take_while(|(a, b)| a == b);
    (ours.positions()[0] == theirs.positions()[0]).then(|| same.count())
}

pub fn outcome(view: &View) -> Outcome {
    match view.state {
        State::Over(Ending::Checkmate) => {
            Outcome::Known(KnownOutcome::Decisive { winner: !view.game.position().turn() })
        }
        State::Over(_) => Outcome::Known(KnownOutcome::Draw),
        State::Play | State::Wait => Outcome::Unknown,
    }
}

fn games(name: &str, text: &str) -> Result<Vec<pgn::Entry>> {
    Ok(pgn::Reader::new(Lines::new(name, text.as_bytes())).collect::<Result<_, _>>()?)
}

fn blank_game(mode: Mode) -> pgn::Game {
    let mut game = pgn::Game::new(Chess::default(), []);
    game.set_tag("Event", "Sensor board game");
    for (tag, color) in [("White", Color::White), ("Black", Color::Black)] {
        game.set_tag(tag, if mode.is_human(color) { "?" } else { "Cellmate" });
    }
    game
}

impl Record {
    pub fn open(path: Option<&Path>, mode: Mode, may_resume: bool) -> Result<Self> {
        let mut record = Self {
            path: path.map(Path::to_owned),
            mode,
            earlier: String::new(),
            last: blank_game(mode),
            last_text: None,
            on_board: false,
            may_resume,
        };
        if let Some(path) = path {
            atomic::check_writable(path)?;
        }
        if let Some(path) = path.filter(|path| path.is_file()) {
            record.read(path).context("this file is left alone, as it cannot be read whole")?;
        }
        Ok(record)
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        let name = path.display().to_string();
        for line in text::open(path)? {
            self.earlier += &(line?.text + "\n");
        }
        let mut entries = games(&name, &self.earlier)?;
        let Some(last) = entries.pop() else {
            anyhow::ensure!(self.earlier.trim().is_empty(), "{name} holds text, but no game");
            return Ok(());
        };
        let lines_before = self.earlier.split_inclusive('\n').take(last.line as usize - 1);
        let split = lines_before.map(str::len).sum();
        // A game is taken up only if writing it again would lose nothing.
        let has_own_lines = games(&name, &self.earlier[..split]).is_ok_and(|before| {
            before.iter().map(|entry| &entry.game).eq(entries.iter().map(|entry| &entry.game))
        });
        let has_null_move = last.game.moves().count() < last.game.main.plies.len();
        if has_own_lines && last.warnings.is_empty() && !has_null_move {
            self.last_text = Some(self.earlier.split_off(split));
            self.last = last.game;
        } else if last.game.outcome.is_unknown() {
            messages::say(format_args!(
                "{name}:{}: this game cannot be resumed without changing its text",
                last.line
            ));
        }
        Ok(())
    }

    fn game(&self) -> Game {
        let mut game = Game::new(self.last.start.clone());
        self.last.moves().for_each(|m| game.play(m));
        game
    }

    /// The game to put on a board that has none.
    pub fn unfinished(&self) -> Option<Game> {
        let open = self.may_resume && self.last.outcome.is_unknown();
        Some(self.game()).filter(|game| open && *game != Game::default() && client::fits(game))
    }

    /// From now on, the last game is over as far as the board is concerned.
    pub fn abandon(&mut self) {
        (self.on_board, self.may_resume) = (false, false);
    }

    /// Brings the file up to date. Returns the plies that the last game had, and how many stand.
    pub fn follow(&mut self, view: &View) -> Result<(usize, usize)> {
        let (had, shared) = (self.last.main.plies.len(), shared_plies(&self.game(), &view.game));
        match view.cause {
            Cause::Greeting => {
                let slack = if self.last.outcome.is_known() { 0 } else { UNSEEN_TAKEBACK };
                self.on_board = shared.is_some_and(|shared| shared > 0 && shared + slack >= had);
            }
            Cause::NewGame => self.abandon(),
            Cause::Change => {}
        }
        let unused = had == 0
            && self.last.outcome.is_unknown()
            && (shared.is_some() || self.last_text.is_none());
        if !self.on_board && !unused {
            if view.game.moves().is_empty() {
                return Ok((0, 0));
            }
            self.earlier = self.text();
            self.last_text = None;
            self.last = blank_game(self.mode);
        }
        let (had, kept) = if self.on_board { (had, shared.unwrap_or(0)) } else { (0, 0) };
        (self.on_board, self.may_resume) = (true, true);
        let changed = kept < had || kept < view.game.moves().len();
        if changed {
            self.last.start = view.game.positions()[0].clone();
            self.last.main.plies.truncate(kept);
            self.last.main.plies.extend(view.game.moves()[kept..].iter().copied().map(Ply::new));
            self.last.outcome = outcome(view);
            self.last_text = None;
        }
        // A new file is written at once, but an old one only when there is something to add.
        let due = changed || (self.earlier.is_empty() && self.last_text.is_none());
        if let Some(path) = self.path.as_ref().filter(|_| due) {
            atomic::write(path, self.text())?;
        }
        Ok((had, kept))
    }

    fn text(&self) -> String {
        let gap = if self.earlier.is_empty() || self.earlier.ends_with("\n\n") { "" } else { "\n" };
        let last = self.last_text.clone().unwrap_or_else(|| self.last.to_string());
        format!("{}{gap}{last}", self.earlier)
    }
}
