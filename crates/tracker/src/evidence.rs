//! What hands have done since the board last fitted a reading.

use shakmaty::{Bitboard, Color, Move, Role, Square};

use crate::{
    contacts::Event,
    timing::{BRIEF, Millis, STRADDLE, TOGETHER},
};

pub struct Evidence {
    changed_at: [Millis; 64],
    /// The squares that a piece was put on, and those where it happened again.
    pub placed: Bitboard,
    pub placed_twice: Bitboard,
    /// The squares that were empty only briefly before their last placement.
    pub brief: Bitboard,
    /// The placement that made the board fit, if a neighbour emptied just after it: perhaps one
    /// piece sliding from one sensor to the next.
    pub straddled: Option<Event>,
    /// The piece that a side has chosen to promote to.
    pub promotion: Option<(Color, Role)>,
    pub last: Option<Event>,
    fitted: bool,
}

impl Default for Evidence {
    fn default() -> Self {
        Self {
            changed_at: [0; 64],
            placed: Bitboard::EMPTY,
            placed_twice: Bitboard::EMPTY,
            brief: Bitboard::EMPTY,
            straddled: None,
            promotion: None,
            last: None,
            fitted: false,
        }
    }
}

impl Evidence {
    /// Takes in an event, and returns the placement before it if the two may be a straddle.
    pub fn note(&mut self, event: Event) -> Option<Event> {
        let Event { square, placed, at } = event;
        if placed {
            self.placed_twice |= self.placed & square;
            self.placed.add(square);
            self.brief.set(square, at - self.changed_at(square) < BRIEF);
        }
        let slid = |last: &Event| {
            last.placed && !placed && last.square.distance(square) == 1 && at - last.at <= STRADDLE
        };
        let straddled = self.last.filter(|last| self.fitted && slid(last));
        self.straddled = straddled.or(self.straddled);
        self.changed_at[square.to_usize()] = at;
        self.last = Some(event);
        self.fitted = false;
        straddled
    }

    /// The board fits a reading, which accounts for all that came before.
    pub fn clear(&mut self) {
        self.placed = Bitboard::EMPTY;
        self.placed_twice = Bitboard::EMPTY;
        self.straddled = None;
        self.promotion = None;
        self.fitted = true;
    }

    /// Renames the squares for a board that is seen from the other side.
    pub fn turn_round(&mut self) {
        self.changed_at.reverse();
        for squares in [&mut self.placed, &mut self.placed_twice, &mut self.brief] {
            *squares = squares.rotate_180();
        }
        for event in [&mut self.last, &mut self.straddled].into_iter().flatten() {
            event.square = event.square.rotate_180();
        }
    }

    pub fn changed_at(&self, square: Square) -> Millis {
        self.changed_at[square.to_usize()]
    }

    pub fn still_since(&self) -> Millis {
        self.last.map_or(0, |event| event.at)
    }

    /// False for a move whose target was filled before its piece left: that was another piece.
    /// Only castling and promotion put down a piece that has not been picked up yet.
    pub fn is_in_order(&self, m: Move) -> bool {
        let in_any_order = m.is_castle() || (m.is_promotion() && !m.is_capture());
        m.from().filter(|_| !in_any_order).is_none_or(|from| {
            self.changed_at(from) <= self.changed_at(m.to()).saturating_add(STRADDLE)
        })
    }

    /// Those of the `missing` squares that emptied together with the last of them.
    pub fn fell_together(&self, missing: Bitboard) -> Bitboard {
        let latest = missing.into_iter().map(|square| self.changed_at(square)).max().unwrap_or(0);
        missing.into_iter().filter(|&square| latest - self.changed_at(square) <= TOGETHER).collect()
    }

    pub fn promotion_for(&self, color: Color) -> Option<Role> {
        self.promotion.and_then(|(chooser, role)| (chooser == color).then_some(role))
    }
}
