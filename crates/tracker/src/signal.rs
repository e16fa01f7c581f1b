//! What players say with their kings: a result, or a wish for a hint.

use shakmaty::{Bitboard, Color, KnownOutcome, Position, Role, Square};

use crate::{
    contacts::Event,
    explain::Scene,
    reading::Reading,
    timing::{DOUBLE_TAP, Millis, SIGNAL},
};

impl Scene<'_> {
    /// The result that both kings show in the centre, and the game without the first king's way
    /// there. The centre's squares all touch, so no legal position looks like this.
    pub fn kings_result(&self) -> Option<(Reading, KnownOutcome)> {
        let current = &self.readings.current;
        let (before, arrived) = match self.signalling_king() {
            Some(square) => (self.readings.parent.as_ref()?, square.into()),
            None => (current, Bitboard::EMPTY),
        };
        let board = before.position.board();
        let others = board.occupied() & !board.kings();
        // A king may take the place of a piece that stood in the centre.
        let kings = self.occupied & Bitboard::CENTER & (!others | self.evidence.placed | arrived);
        if kings.count() != 2 || !(self.occupied ^ others).is_subset(Bitboard::CENTER) {
            return None;
        }
        let outcome = match (kings & Bitboard::LIGHT_SQUARES).count() {
            0 => KnownOutcome::Decisive { winner: Color::Black },
            1 => KnownOutcome::Draw,
            _ => KnownOutcome::Decisive { winner: Color::White },
        };
        Some((before.clone(), outcome))
    }

    /// Where the last move put a king, if that was only its way to the centre: the other king
    /// followed at once, and the move ended in the centre or never settled.
    pub fn signalling_king(&self) -> Option<Square> {
        let current = &self.readings.current;
        let (mover, board) = (!current.position.turn(), current.position.board());
        let square = current.last(self.game)?.to()?;
        let followed_at = self.evidence.changed_at(board.king_of(!mover)?);
        let by_hand = self.mode.is_human(mover) && current.since != 0;
        let passing = Bitboard::CENTER.contains(square) || !current.open.is_empty();
        let at_once = followed_at.abs_diff(current.since) <= SIGNAL;
        (board.piece_at(square) == Some(Role::King.of(mover)) && by_hand && passing && at_once)
            .then_some(square)
    }
}

/// Notices a king that is lifted and put back twice in a row.
#[derive(Default)]
pub struct Taps {
    /// The square of the last placement, and its time.
    last: Option<(Square, Millis)>,
}

impl Taps {
    /// Whether this event is the second tap. `king` is that of the side to move, if all the pieces
    /// stand as they did before it was lifted.
    pub fn note(&mut self, event: Event, king: Option<Square>) -> bool {
        if !event.placed {
            self.last.take_if(|(square, _)| *square != event.square);
            return false;
        }
        let tap = (king == Some(event.square)).then_some((event.square, event.at));
        let again = tap.and(self.last).is_some_and(|(_, at)| event.at - at <= DOUBLE_TAP);
        self.last = tap.filter(|_| !again);
        again
    }
}

/// A hint for the game as it stands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Hint {
    #[default]
    None,
    /// The listener has yet to hear of it.
    Wanted,
    Asked,
    Given(shakmaty::Move),
}
