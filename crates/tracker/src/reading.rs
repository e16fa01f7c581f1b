//! Lines of play that fit the board.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Chess, Move, Position, uci::UciMove};

use crate::{
    game::{Game, recall},
    timing::Millis,
};

/// Moves made without a pause stay open up to this many; then the older ones are recorded.
pub const OPEN_PLIES: usize = 4;

/// The game's first `kept` plies, then some moves that are not recorded yet.
#[derive(Clone, Default)]
pub struct Reading {
    pub kept: usize,
    /// One step can add two moves to the open ones.
    pub open: ArrayVec<Move, { OPEN_PLIES + 2 }>,
    pub position: Chess,
    /// When the board came to fit it.
    pub since: Millis,
    /// It rests on a victim that was away only briefly, or not at all.
    pub doubtful: bool,
}

impl Reading {
    pub fn recorded(game: &Game, plies: usize) -> Self {
        Self { kept: plies, position: game.position_at(plies), ..Self::default() }
    }

    pub fn occupied(&self) -> Bitboard {
        self.position.board().occupied()
    }

    pub fn plies(&self) -> usize {
        self.kept + self.open.len()
    }

    pub fn is_whole(&self, game: &Game) -> bool {
        self.open.is_empty() && self.kept == game.plies()
    }

    /// The game's own next move, if this reading is a part of the game.
    pub fn recorded_next(&self, game: &Game) -> Option<Move> {
        let next = game.move_at(self.kept).filter(|_| self.open.is_empty())?;
        Some(recall(&self.position, next))
    }

    pub fn last(&self, game: &Game) -> Option<UciMove> {
        match self.open.last() {
            Some(&m) => Some(UciMove::from_standard(m)),
            None => game.move_at(self.kept.checked_sub(1)?),
        }
    }

    pub fn then(&self, game: &Game, m: Move) -> Self {
        let mut next = Self { since: 0, doubtful: false, ..self.clone() };
        if self.recorded_next(game) == Some(m) {
            next.kept += 1;
        } else {
            next.open.push(m);
        }
        next.position.play_unchecked(m);
        next
    }

    /// The same line without its last move.
    fn parent(&self, game: &Game) -> Option<Self> {
        let (kept, open) = match self.open.split_last() {
            Some((_, open)) => (self.kept, open),
            None => (self.kept.checked_sub(1)?, &[][..]),
        };
        Some(open.iter().fold(Self::recorded(game, kept), |line, &m| line.then(game, m)))
    }
}

/// How a reading came from the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Forward,
    /// A move was changed or taken back.
    Revision,
    TwoMoves,
}

/// The current reading, and those that it may give way to.
#[derive(Default)]
pub struct Readings {
    pub current: Reading,
    /// The current one without its last move, and without its last two.
    pub parent: Option<Reading>,
    pub grandparent: Option<Reading>,
    /// The one that the current one replaced.
    pub replaced: Option<(Reading, Step)>,
}

impl Readings {
    pub fn new(game: &Game, current: Reading) -> Self {
        let parent = current.parent(game);
        let grandparent = parent.as_ref().and_then(|parent| parent.parent(game));
        Self { current, parent, grandparent, replaced: None }
    }

    pub fn of_record(game: &Game) -> Self {
        Self::new(game, Reading::recorded(game, game.plies()))
    }

    pub fn adopt(&mut self, game: &Game, reading: Reading, step: Step, now: Millis) {
        let old = core::mem::replace(self, Self::new(game, Reading { since: now, ..reading }));
        self.replaced = Some((old.current, step));
    }

    /// Drops a surprising reading that began `at` the moment when a piece covered two sensors.
    pub fn retract(&mut self, game: &Game, at: Millis) {
        let surprising = |(_, step): &mut (Reading, Step)| *step != Step::Forward;
        if self.current.since == at
            && let Some((replaced, _)) = self.replaced.take_if(surprising)
        {
            *self = Self::new(game, replaced);
        }
    }
}
