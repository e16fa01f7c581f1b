//! A chess game that is saved as it changes.

use std::{io, mem};

use shakmaty::Chess;

use super::{GameFile, LastGame};
use crate::pgn::{Game, Ply};

/// The game being played, as the last of a PGN file.
///
/// A take-back changes the record, unless that would lose a result or somebody's notes. Then the
/// record is kept as it is: going back and forth in it writes nothing, and a new move begins a copy.
pub struct Scoresheet {
    file: GameFile,
    game: Game,
    /// The forms of this game that stand for good, in this file or where it was resumed from.
    kept: Vec<Game>,
    /// The game is the user's own text, and so is worth keeping even with no move.
    resumed: bool,
    /// The file has the game as its author wrote it, and it has not changed since.
    untouched: bool,
}

impl Scoresheet {
    /// The game follows what the file holds. Nothing is written yet.
    pub fn new(file: GameFile, game: Game) -> Self {
        Self { file, game, kept: Vec::new(), resumed: false, untouched: false }
    }

    /// Goes on with a stored game: in place if it is this file's and nothing is lost by that, and
    /// otherwise in a copy from its first new move.
    pub fn resume(mut file: GameFile, last: LastGame) -> Self {
        let in_place = !last.game.has_ended()
            && last.replaceable.as_ref().is_some_and(|text| file.reopen(text));
        let kept = if in_place { Vec::new() } else { vec![last.game.clone()] };
        Self { file, game: last.game, kept, resumed: true, untouched: true }
    }

    /// The game as it stands on the board.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn file(&self) -> &GameFile {
        &self.file
    }

    /// For a file [in memory](GameFile::in_memory): the games closed since the last call.
    pub fn take_closed(&mut self) -> String {
        self.file.take_closed()
    }

    pub fn is_resumed(&self) -> bool {
        self.resumed
    }

    /// Leaves the present game in the file, and turns to another. Nothing is written yet.
    pub fn begin(&mut self, game: Game) {
        if !self.is_blank() {
            self.file.close_game();
        }
        (self.game, self.resumed, self.untouched) = (game, false, false);
        self.kept.clear();
    }

    /// Changes the game and saves it. The change stands even if saving fails.
    pub fn change(&mut self, change: impl FnOnce(&mut Game)) -> io::Result<()> {
        let mut next = self.game.clone();
        change(&mut next);
        let shared = shared_plies(&self.game, &next);
        let dropped = &self.game.main.plies[shared..];
        let overturned = self.game.has_ended()
            && (!dropped.is_empty()
                || next.main.plies.len() > shared
                || next.outcome != self.game.outcome);
        if overturned {
            next.set_tag("Result", next.outcome);
            let stale =
                |tag: &(String, String)| tag.0 == "Termination" && self.game.tags.contains(tag);
            next.tags.retain(|tag| !stale(tag));
        }
        let must_keep = (overturned || dropped.iter().any(has_notes)) && !self.is_kept();
        self.untouched = false;
        let before = mem::replace(&mut self.game, next);
        if must_keep {
            self.file.close_game();
            self.kept.push(before);
        }
        self.save()
    }

    /// Writes the game as it stands. One with nothing in it is written only to a file that the user
    /// named and that would otherwise be empty.
    pub fn save(&mut self) -> io::Result<()> {
        if self.untouched {
            return Ok(());
        }
        let is_needless = self.is_kept()
            || self.is_blank() && (self.file.has_earlier_games() || self.file.path().is_none());
        self.file.save(&if is_needless { String::new() } else { self.game.to_string() })
    }

    fn is_blank(&self) -> bool {
        let game = &self.game;
        !self.resumed
            && !game.has_ended()
            && game.main.plies.is_empty()
            && game.start == Chess::default()
    }

    /// Whether a kept form tells all that the game does.
    fn is_kept(&self) -> bool {
        let (game, plies) = (&self.game, self.game.main.plies.len());
        self.kept.iter().any(|kept| {
            let same_end = kept.main.plies.len() == plies && kept.outcome == game.outcome;
            kept.start == game.start
                && shared_plies(kept, game) == plies
                && (same_end || game.outcome.is_unknown())
        })
    }
}

fn shared_plies(first: &Game, second: &Game) -> usize {
    let pairs = first.main.plies.iter().zip(&second.main.plies);
    pairs.take_while(|(a, b)| first.start == second.start && a.played == b.played).count()
}

/// A comment of commands alone, such as `[%clk 0:01:00]`, belongs to its move and is no note.
fn has_notes(ply: &Ply) -> bool {
    let is_commands = |comment: &String| {
        comment.split_inclusive(']').all(|piece| piece.trim_start().starts_with("[%"))
    };
    !ply.nags.is_empty() || !ply.variations.is_empty() || !ply.comments.iter().all(is_commands)
}
