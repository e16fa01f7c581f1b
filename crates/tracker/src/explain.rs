//! Finds the line of play that explains the board, trying the likeliest kinds first.

use shakmaty::{Bitboard, Move, MoveList, Position, Role};

use crate::{
    Game, MAX_PLIES, Mode,
    evidence::Evidence,
    moves::{filled, landing, occupied_after, swap_square},
    reading::{Reading, Readings, Step},
};

/// Everything that is known about the board.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub readings: &'a Readings,
    pub evidence: &'a Evidence,
    pub mode: Mode,
    pub reply: Option<Move>,
    pub occupied: Bitboard,
}

impl Scene<'_> {
    /// The moves that may follow a reading: a person's legal moves, or the opponent's one.
    pub fn choices(&self, reading: &Reading) -> MoveList {
        let turn = reading.position.turn();
        if reading.plies() >= MAX_PLIES {
            return MoveList::new();
        }
        if !self.mode.is_human(turn) {
            let reply = self.reply.filter(|_| reading.is_whole(self.game));
            return reply.or(reading.recorded_next(self.game)).into_iter().collect();
        }
        let chosen = self.evidence.promotion_for(turn).unwrap_or(Role::Queen);
        let mut moves = reading.position.legal_moves();
        moves.retain(|m| m.promotion().is_none_or(|role| role == chosen));
        moves
    }

    /// One more move after `reading`.
    pub fn next_move(&self, reading: &Reading) -> Option<Reading> {
        let before = reading.occupied();
        if !(1..=4).contains(&(before ^ self.occupied).count()) {
            return None;
        }
        let fits =
            |m: &Move| occupied_after(before, *m) == self.occupied && self.was_seen(reading, *m);
        let moves = self.choices(reading);
        let m =
            moves.iter().copied().filter(fits).max_by_key(|m| self.evidence.changed_at(m.to()))?;
        let doubtful = swap_square(m).is_some_and(|square| self.evidence.brief.contains(square));
        Some(Reading { doubtful, ..reading.then(self.game, m) })
    }

    /// The last move taken back or changed, two moves that were really one, or two taken back.
    pub fn revision(&self) -> Option<Reading> {
        let Readings { current, parent, grandparent, replaced } = self.readings;
        let taken_back =
            |to: &Option<Reading>| to.clone().filter(|to| to.occupied() == self.occupied);
        let went_home = |reading: &Reading| {
            let home = reading.last(self.game).and_then(|m| m.from());
            home.is_some_and(|square| self.evidence.placed.contains(square))
        };
        let before_two = replaced.as_ref().filter(|(_, step)| *step == Step::TwoMoves);
        taken_back(parent)
            .or_else(|| self.next_move(parent.as_ref()?))
            .or_else(|| self.next_move(&before_two?.0))
            .or_else(|| {
                taken_back(grandparent)
                    .filter(|_| went_home(current) && parent.as_ref().is_some_and(went_home))
            })
    }

    /// Two moves that overlapped, so that the board never showed the position between them.
    pub fn overlapping_moves(&self) -> Option<Reading> {
        let Readings { current, parent, .. } = self.readings;
        self.two_moves(current, false)
            .or_else(|| self.two_moves(parent.as_ref()?, false))
            .or_else(|| self.two_moves(current, true))
    }

    /// Whether the current reading's doubtful capture has a rival: the same piece could have taken
    /// another victim, which has just been swapped too.
    pub fn rival_capture(&self) -> Option<Reading> {
        let current = &self.readings.current;
        let last = current.open.last().filter(|_| current.doubtful)?;
        let parent = self.readings.parent.as_ref()?;
        let rival = self.next_move(parent)?;
        (rival.open.last().map(|m| m.to()) != Some(last.to())).then(|| parent.clone())
    }

    /// The current reading with the promotion that was chosen after the pawn had arrived.
    pub fn changed_promotion(&self) -> Option<Reading> {
        let (color, role) = self.evidence.promotion?;
        let last = self.readings.current.last(self.game)?;
        last.promotion().filter(|&promoted| promoted != role)?;
        let parent =
            self.readings.parent.as_ref().filter(|parent| parent.position.turn() == color)?;
        let same_squares = |m: &Move| m.from() == last.from() && Some(m.to()) == last.to();
        let m = self.choices(parent).iter().copied().find(same_squares)?;
        Some(parent.then(self.game, m))
    }

    /// Occupancy alone would let two pieces trade places, or any victim be taken. So a move counts
    /// only if a piece was put where it lands, and only after the mover had left.
    fn was_seen(&self, reading: &Reading, m: Move) -> bool {
        let arrived = reading.last(self.game).and_then(|last| last.to());
        let slid_in = self.evidence.straddled.is_some_and(|placement| {
            let made_the_reading =
                arrived == Some(placement.square) && reading.since == placement.at;
            filled(m).contains(placement.square) && !made_the_reading
        });
        (slid_in || self.evidence.placed.intersects(filled(m))) && self.evidence.is_in_order(m)
    }

    /// The one pair of moves that fits. With `unseen`, the first is a capture that no sensor saw,
    /// which is believed only if that piece had no other.
    fn two_moves(&self, reading: &Reading, unseen: bool) -> Option<Reading> {
        let evidence = self.evidence;
        let before = reading.occupied();
        let touched = !self.occupied | evidence.placed;
        let reply_began = (reading.position.them() & !self.occupied).any();
        if !reply_began || (before ^ self.occupied).count() > 8 {
            return None;
        }
        let dictated = !self.mode.is_human(reading.position.turn());
        let firsts = self.choices(reading);
        // The pairs whose pieces landed out of turn, and those that landed in turn.
        let mut found = [(0, None), (0, None)];
        for &first in firsts.iter().filter(|m| m.from().is_some_and(|from| touched.contains(from)))
        {
            let seen = evidence.placed.intersects(filled(first));
            let captures = firsts.iter().filter(|m| m.from() == first.from() && m.is_capture());
            if seen == unseen || (unseen && !captures.eq([&first])) {
                continue;
            }
            let between = reading.then(self.game, first);
            for &second in &self.choices(&between) {
                // People often skip putting down an opponent's piece that they take at once.
                let again = filled(first).contains(second.to()) && !dictated;
                let placed = if again { evidence.placed_twice } else { evidence.placed };
                if occupied_after(between.occupied(), second) == self.occupied
                    && placed.intersects(filled(second))
                    && evidence.is_in_order(second)
                {
                    let landed = |m| evidence.changed_at(landing(m));
                    let (count, pair) = &mut found[usize::from(landed(first) <= landed(second))];
                    *count += 1;
                    *pair = Some((first, second));
                }
            }
        }
        let (count, pair) = found.into_iter().rev().find(|(count, _)| *count > 0)?;
        let (first, second) = pair.filter(|_| count == 1)?;
        Some(Reading { doubtful: unseen, ..reading.then(self.game, first).then(self.game, second) })
    }
}
