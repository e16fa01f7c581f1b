//! When a reading becomes the record.

use shakmaty::{CastlingSide, Move, Position};

use super::{Phase, Tracker};
use crate::{
    moves::{is_home, landing},
    reading::{Reading, Readings},
    timing::{BRIEF, Millis, PAUSE, SETTLE, SETTLE_SLOWLY, SETTLE_TIDYING},
};

impl Tracker {
    pub(super) fn run_timers(&mut self, now: Millis) {
        let paused = now - self.evidence.still_since() >= PAUSE;
        if paused && self.phase != Phase::SettingUp {
            self.read_kings();
        }
        if self.phase != Phase::Playing {
            return;
        }
        if self.settles_at().is_some_and(|deadline| deadline <= now) {
            self.record(0);
        }
        if paused && self.is_knocked_over(true) {
            self.freeze();
        }
    }

    /// Makes the current reading the game, but for its last `still_open` moves.
    pub(super) fn record(&mut self, still_open: usize) {
        let reading = self.readings.current.clone();
        let (settled, open) = reading.open.split_at(reading.open.len() - still_open);
        self.reporter.changed_after(reading.kept);
        if reading.kept < self.game.plies() {
            self.game.truncate(reading.kept);
        }
        for &m in settled {
            self.game.push(m);
        }
        self.reply = None;
        let open = open.iter().copied().collect();
        self.readings =
            Readings::new(&self.game, Reading { kept: self.game.plies(), open, ..reading });
    }

    fn settles_at(&self) -> Option<Millis> {
        let current = &self.readings.current;
        if current.is_whole(&self.game) {
            return None;
        }
        let last = current.open.last().copied();
        let over = self.game.ending().is_some();
        let tidying = last.is_none_or(|m| is_home(m.role().of(!current.position.turn()), m.to()));
        let wait = if over && tidying {
            SETTLE_TIDYING
        } else if current.doubtful || last.is_some_and(|m| self.may_be_unfinished(m)) {
            SETTLE_SLOWLY
        } else {
            SETTLE
        };
        let deadline = current.since.saturating_add(wait);
        if current.occupied() == self.occupied() {
            return Some(deadline.max(self.evidence.still_since().saturating_add(BRIEF)));
        }
        // The move stands, and the next player is thinking with a piece in hand.
        let stands = !over && last.is_some_and(|m| self.occupied().contains(landing(m)));
        stands.then(|| deadline.saturating_add(PAUSE))
    }

    /// A promotion may yet be changed, and a rook's move may be the start of castling.
    fn may_be_unfinished(&self, m: Move) -> bool {
        let starts_castling = || {
            let Some(before) = &self.readings.parent else { return false };
            let color = before.position.turn();
            CastlingSide::ALL.into_iter().any(|side| {
                side.rook_to(color) == m.to()
                    && before.position.castles().rook(color, side) == m.from()
            })
        };
        m.is_promotion() || starts_castling()
    }
}
