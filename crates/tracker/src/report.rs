//! Tells a listener how the game has changed, at the listener's own pace.

use shakmaty::uci::UciMove;

use crate::{Ending, Game};

/// One step from the game that the listener knows to the game on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    /// A game begins, from [`Game::start`].
    NewGame,
    /// Only this many plies remain.
    Back(usize),
    /// The move of this ply, counted from 1.
    Move(usize, UciMove),
    /// The listener is up to date. A reply must quote the `turn`.
    State { turn: u32, state: State },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// A person is to move.
    Play,
    /// The board waits for the opponent's reply.
    Wait,
    Over(Ending),
}

#[derive(Default)]
pub struct Reporter {
    /// Counts changes, so that a late reply is never taken for the answer to a newer position.
    pub turn: u32,
    announced: bool,
    /// How many plies the listener has, and how many of those still stand.
    told: usize,
    standing: usize,
    up_to_date: bool,
}

impl Reporter {
    /// The listener knows nothing of this game.
    pub fn start_over(&mut self) {
        *self = Self { turn: self.turn.wrapping_add(1), ..Self::default() };
    }

    /// Something has changed, but not in the first `plies` plies.
    pub fn changed_after(&mut self, plies: usize) {
        self.standing = self.standing.min(plies);
        self.turn = self.turn.wrapping_add(1);
        self.up_to_date = false;
    }

    pub fn next(&mut self, game: &Game, state: State) -> Option<Report> {
        if !core::mem::replace(&mut self.announced, true) {
            return Some(Report::NewGame);
        }
        if self.standing < self.told {
            self.told = self.standing;
            return Some(Report::Back(self.told));
        }
        if let Some(m) = game.move_at(self.told) {
            self.told += 1;
            self.standing = self.told;
            return Some(Report::Move(self.told, m));
        }
        let stale = !core::mem::replace(&mut self.up_to_date, true);
        stale.then_some(Report::State { turn: self.turn, state })
    }
}
