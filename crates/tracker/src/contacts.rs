//! Turns raw occupancy into an ordered stream of lifts and placements, without the flicker.

use shakmaty::{Bitboard, Square};

use crate::timing::{FLICKER, Millis};

/// A change that has lasted.
#[derive(Clone, Copy)]
pub struct Event {
    pub square: Square,
    pub placed: bool,
    pub at: Millis,
}

pub struct Contacts {
    raw: Bitboard,
    steady: Bitboard,
    changed_at: [Millis; 64],
}

impl Default for Contacts {
    fn default() -> Self {
        Self { raw: Bitboard::EMPTY, steady: Bitboard::EMPTY, changed_at: [0; 64] }
    }
}

impl Contacts {
    pub fn raw(&self) -> Bitboard {
        self.raw
    }

    pub fn steady(&self) -> Bitboard {
        self.steady
    }

    pub fn sense(&mut self, now: Millis, occupied: Bitboard) {
        for square in self.raw ^ occupied {
            self.changed_at[square.to_usize()] = now;
        }
        self.raw = occupied;
    }

    /// The oldest change that has lasted until `now`. Of simultaneous ones, lifts come first.
    pub fn oldest(&self, now: Millis) -> Option<Event> {
        let event = |square: Square| Event {
            square,
            placed: self.raw.contains(square),
            at: self.changed_at[square.to_usize()].saturating_add(FLICKER),
        };
        let pending = (self.raw ^ self.steady).into_iter().map(event);
        pending.filter(|event| event.at <= now).min_by_key(|event| (event.at, event.placed))
    }

    pub fn accept(&mut self, event: Event) {
        self.steady.set(event.square, event.placed);
    }
}
