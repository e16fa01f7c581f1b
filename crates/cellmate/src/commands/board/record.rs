//! The PGN file. Its last game follows the board, and all before it is kept as it was.

use std::path::Path;

use anyhow::Result;
use cellmate_engine::chess::Game;
use cellmate_formats::{
    pgn::{self, Ply},
    store::{Kind, LastGame, Scoresheet, Store},
};
use cellmate_tracker::{Ending, Mode, State};
use shakmaty::{Chess, Color, KnownOutcome, Outcome, Position};

use super::client::{self, Cause, View};
use crate::messages;

/// A board that has gone back further than this while unwatched is playing another game.
const UNSEEN_TAKEBACK: usize = 2;

pub struct Record {
    sheet: Scoresheet,
    /// The user has named the file.
    is_named: bool,
    mode: Mode,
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
    if let Some(signalled) = view.signalled {
        return signalled.into();
    }
    match view.state {
        State::Over(Ending::Checkmate) => {
            Outcome::Known(KnownOutcome::Decisive { winner: !view.game.position().turn() })
        }
        State::Over(_) => Outcome::Known(KnownOutcome::Draw),
        State::Play | State::Wait => Outcome::Unknown,
    }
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
    pub fn open(store: Store, path: Option<&Path>, mode: Mode, may_resume: bool) -> Result<Self> {
        let file = match path {
            Some(path) => store.game_file(path, Kind::PGN)?,
            None => store.dated_game_file(Kind::PGN),
        };
        let last = file.last_game().unwrap_or_else(|problem| {
            messages::warn(format_args!("{problem}; a new game follows this one"));
            None
        });
        let has_no_null_move =
            |last: &LastGame| last.game.moves().count() == last.game.main.plies.len();
        let sheet = match last.filter(has_no_null_move) {
            Some(last) => {
                last.warnings.iter().filter(|_| !last.game.has_ended()).for_each(messages::warn);
                Scoresheet::resume(file, last)
            }
            None => Scoresheet::new(file, blank_game(mode)),
        };
        Ok(Self { sheet, is_named: path.is_some(), mode, on_board: false, may_resume })
    }

    fn game(&self) -> Game {
        let mut game = Game::new(self.sheet.game().start.clone());
        self.sheet.game().moves().for_each(|m| game.play(m));
        game
    }

    /// The game to put on a board that has none.
    pub fn unfinished(&self) -> Option<Game> {
        let open = self.may_resume && !self.sheet.game().has_ended();
        Some(self.game()).filter(|game| open && *game != Game::default() && client::fits(game))
    }

    /// From now on, the last game is over as far as the board is concerned.
    pub fn abandon(&mut self) {
        (self.on_board, self.may_resume) = (false, false);
    }

    /// Brings the file up to date. Returns the plies that the last game had, and how many stand.
    pub fn follow(&mut self, view: &View) -> Result<(usize, usize)> {
        let (had, has_ended) = (self.sheet.game().main.plies.len(), self.sheet.game().has_ended());
        let shared = shared_plies(&self.game(), &view.game);
        match view.cause {
            Cause::Greeting => {
                let slack = if has_ended { 0 } else { UNSEEN_TAKEBACK };
                self.on_board = shared.is_some_and(|shared| shared > 0 && shared + slack >= had);
            }
            Cause::NewGame => self.abandon(),
            Cause::Change => {}
        }
        let unused = had == 0 && !has_ended && (shared.is_some() || !self.sheet.is_resumed());
        if !self.on_board && !unused {
            if view.game.moves().is_empty() && view.signalled.is_none() {
                return Ok((0, 0));
            }
            self.sheet.begin(blank_game(self.mode));
        }
        let (had, kept) = if self.on_board { (had, shared.unwrap_or(0)) } else { (0, 0) };
        (self.on_board, self.may_resume) = (true, true);
        let is_called = view.signalled.is_some() && outcome(view) != self.sheet.game().outcome;
        let saved = if kept < had || kept < view.game.moves().len() || is_called {
            self.sheet.change(|game| {
                game.start = view.game.positions()[0].clone();
                game.main.plies.truncate(kept);
                game.main.plies.extend(view.game.moves()[kept..].iter().copied().map(Ply::new));
                game.outcome = outcome(view);
            })
        } else {
            self.sheet.save()
        };
        match saved {
            // Whoever asked for no file would rather play on.
            Err(error) if !self.is_named => messages::warn(error),
            other => other?,
        }
        Ok((had, kept))
    }
}
