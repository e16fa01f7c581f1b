//! What each lift and placement means.

use shakmaty::{Chess, Position, Role, Square};

use super::{Phase, Tracker};
use crate::{
    Ending, START,
    contacts::Event,
    reading::{OPEN_PLIES, Reading, Readings, Step},
    signal::Hint,
    timing::{FALL, Millis},
};

impl Tracker {
    pub(super) fn follow(&mut self, wired: Event) {
        let square = if self.turned { wired.square.rotate_180() } else { wired.square };
        let event = Event { square, ..wired };
        if let Some(placement) = self.evidence.note(event) {
            self.readings.retract(&self.game, placement.at);
        }
        if self.readings.current.open.len() > OPEN_PLIES {
            self.record(2);
        }
        if event.placed && self.phase == Phase::Playing {
            self.choose_promotion(square);
        }

        let at_start = self.occupied() == START;
        let was_away = self.phase != Phase::Playing || self.readings.current.occupied() != START;
        let finished = (self.game.ending().is_some() || self.signalled().is_some()) && was_away;
        self.count_taps(event);
        if at_start && finished {
            self.start_game();
        } else if !self.explain(event.at) {
            if at_start {
                self.start_game();
            } else if self.is_knocked_over(false) {
                self.freeze();
            }
        }
    }

    /// Looks for a reading that fits the board, and tells whether there is one.
    pub(super) fn explain(&mut self, now: Millis) -> bool {
        if self.signalled().is_some() {
            return false;
        }
        let scene = self.scene(self.occupied());
        let current = &self.readings.current;
        if current.occupied() == scene.occupied {
            if self.phase != Phase::Playing {
                self.phase = Phase::Playing;
            } else if let Some(reading) = scene.changed_promotion() {
                self.readings.adopt(&self.game, reading, Step::Revision, now);
            } else if let Some(before) = scene.rival_capture() {
                self.readings.adopt(&self.game, before, Step::Revision, now);
            }
        } else if self.phase != Phase::Playing {
            return false;
        } else if let Some(reading) = scene.next_move(current) {
            self.readings.adopt(&self.game, reading, Step::Forward, now);
        } else if let Some(reading) = scene.revision() {
            self.readings.adopt(&self.game, reading, Step::Revision, now);
        } else if let Some(reading) = scene.overlapping_moves() {
            self.readings.adopt(&self.game, reading, Step::TwoMoves, now);
        } else {
            return false;
        }
        self.evidence.clear();
        true
    }

    fn count_taps(&mut self, event: Event) {
        let current = &self.readings.current;
        let turn = current.position.turn();
        let may_ask = self.phase == Phase::Playing
            && self.mode.is_human(turn)
            && current.occupied() == self.occupied();
        let king = current.position.board().king_of(turn).filter(|_| may_ask);
        if self.taps.note(event, king) {
            // Who asks for a hint has taken the last move as made.
            if !self.readings.current.is_whole(&self.game) {
                self.record(0);
            }
            self.hint = (self.reporter.turn, Hint::Wanted);
        }
    }

    /// Ends the game if the kings stand in the centre.
    pub(super) fn read_kings(&mut self) {
        let scene = self.scene(self.occupied());
        let decided = matches!(self.game.ending(), Some(Ending::Checkmate | Ending::Stalemate));
        let Some((reading, outcome)) = scene.kings_result().filter(|_| !decided) else { return };
        let phase = Phase::Signalled(outcome, self.occupied());
        if phase != self.phase {
            self.evidence.placed.extend(scene.signalling_king());
            self.readings = Readings::new(&self.game, Reading { since: 0, ..reading });
            self.record(0);
            self.phase = phase;
        }
    }

    /// A tap on its king, while a side's promoting piece is off the board, picks the next piece.
    fn choose_promotion(&mut self, tapped: Square) {
        let scene = self.scene(self.occupied());
        let current = &self.readings.current;
        let king = current.position.board().piece_at(tapped);
        let Some(color) = king.filter(|piece| piece.role == Role::King).map(|piece| piece.color)
        else {
            return;
        };
        let off_board =
            |square: Option<Square>| square.is_some_and(|at| !scene.occupied.contains(at));
        let so_far = if color == current.position.turn() {
            scene
                .choices(current)
                .iter()
                .find_map(|m| m.promotion().filter(|_| off_board(m.from())))
        } else {
            current.last(&self.game).filter(|m| off_board(m.to())).and_then(|m| m.promotion())
        };
        let Some(so_far) = so_far.filter(|_| self.mode.is_human(color)) else { return };
        let next = match self.evidence.promotion_for(color).unwrap_or(so_far) {
            Role::Queen => Role::Knight,
            Role::Knight => Role::Rook,
            Role::Rook => Role::Bishop,
            _ => Role::Queen,
        };
        self.evidence.promotion = Some((color, next));
    }

    /// Whether more pieces are off their squares than hands at play would hold.
    pub(super) fn is_knocked_over(&self, paused: bool) -> bool {
        let position = &self.readings.current.position;
        let missing = position.board().occupied() & !self.occupied();
        let together = self.evidence.fell_together(missing);
        // Standing up one piece of each side could pass for a capture.
        let both_sides = together.intersects(position.us()) && together.intersects(position.them());
        missing.count() >= 5
            || together.count() >= 3
            || paused && (missing.count() >= 3 || both_sides)
    }

    pub(super) fn freeze(&mut self) {
        if self.phase != Phase::Playing {
            return;
        }
        self.phase = Phase::Frozen;
        if self.game.ending().is_some() {
            self.readings = Readings::of_record(&self.game);
            return;
        }
        let current = &self.readings.current;
        let fallen = current.occupied() & !self.occupied();
        let began = current.since.saturating_add(FALL);
        if fallen.into_iter().any(|square| self.evidence.changed_at(square) < began)
            && let Some((before, _)) = self.readings.replaced.take()
        {
            self.readings = Readings::new(&self.game, before);
        }
        if !self.readings.current.is_whole(&self.game) {
            self.record(0);
        }
    }

    fn start_game(&mut self) {
        self.load(Chess::default());
    }
}
