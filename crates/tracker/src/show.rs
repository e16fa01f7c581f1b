//! Chooses each square's look.

use shakmaty::{Bitboard, KnownOutcome, Move, Position, Role};

use crate::{
    Ending, Lights, Look,
    explain::Scene,
    moves::{filled, landing, occupied_after, swap_square, vacated},
    reading::Reading,
};

/// Lights the squares that differ from `goal`.
pub fn repair(goal: Bitboard, occupied: Bitboard) -> Lights {
    let mut lights = Lights::all(Look::Rest);
    paint_wrong(&mut lights, goal ^ occupied, occupied);
    lights
}

/// Shows a result: the winner's half of the board in green, and the loser's in red.
pub fn result(outcome: KnownOutcome) -> Lights {
    let Some(winner) = outcome.winner() else { return Lights::all(Look::Draw) };
    let mut lights = Lights::all(Look::Mate);
    lights.paint(winner.fold_wb(Bitboard::SOUTH, Bitboard::NORTH), Look::Target);
    lights
}

pub fn paint_hint(lights: &mut Lights, m: Move) {
    lights.paint(m.from().map_or(Bitboard::EMPTY, Bitboard::from), Look::Source);
    lights.paint(landing(m), promotion_look(m.promotion()));
}

fn paint_wrong(lights: &mut Lights, wrong: Bitboard, occupied: Bitboard) {
    lights.paint(wrong & !occupied, Look::Missing);
    lights.paint(wrong & occupied, Look::Extra);
}

fn promotion_look(role: Option<Role>) -> Look {
    role.filter(|&role| role != Role::Queen).map_or(Look::Target, Look::Promotion)
}

impl Scene<'_> {
    /// The lights of a game in play. `paused` says that no hand has moved for a while.
    pub fn lights(&self, paused: bool) -> Lights {
        let current = &self.readings.current;
        let position = &current.position;
        let recorded = current.is_whole(self.game);
        let reply = self.reply.filter(|_| recorded);
        let mut lights = Lights::all(match self.game.ending() {
            _ if !recorded || reply.is_some() => Look::Rest,
            Some(Ending::Checkmate) => return Lights::all(Look::Mate),
            Some(_) => Look::Draw,
            None if self.mode.is_human(position.turn()) => Look::Rest,
            None => Look::Waiting,
        });
        if position.is_check() {
            lights.paint(position.our(Role::King), Look::Check);
        }

        let parent = self.readings.parent.as_ref().filter(|_| current.occupied() != self.occupied);
        let mut views = [Some(current), parent].into_iter().flatten();
        let half_made = views.find_map(|view| Some((view, self.half_made(view)?)));
        let wrong = match reply.map(|m| (current, m)).or(half_made) {
            Some((view, m)) => self.guide(&mut lights, view, m, paused),
            None => {
                // A piece that leaves the square it has only just reached is still being moved.
                let sliding =
                    current.open.last().is_some_and(|&m| !self.occupied.contains(landing(m)));
                let ours_are_home = position.us().is_subset(self.occupied);
                let view = parent.filter(|_| sliding && ours_are_home).unwrap_or(current);
                self.follow_hand(&mut lights, view, paused)
            }
        };
        self.show_promotion(&mut lights);
        if paused {
            paint_wrong(&mut lights, wrong, self.occupied);
        }
        lights
    }

    /// Castling or en passant whose king or pawn has landed, with the rest still to do.
    fn half_made(&self, view: &Reading) -> Option<Move> {
        let changed = view.occupied() ^ self.occupied;
        if changed.count() < 2 {
            return None;
        }
        // The rook may have landed where the king stood.
        let left = changed | self.evidence.placed;
        self.choices(view).iter().copied().find(|&m| {
            (m.is_castle() || m.is_en_passant())
                && changed.contains(landing(m))
                && m.from().is_some_and(|from| left.contains(from))
        })
    }

    /// Shows what is left of one move, and returns the wrong squares that are no part of it.
    fn guide(&self, lights: &mut Lights, view: &Reading, m: Move, paused: bool) -> Bitboard {
        lights.paint(vacated(m) & self.occupied, Look::Source);
        lights.paint(filled(m) & !self.occupied, promotion_look(m.promotion()));
        if let Some(victim) = swap_square(m) {
            let unseen = paused && occupied_after(view.occupied(), m) == self.occupied;
            lights.paint(
                victim,
                if unseen { Look::Candidate } else { promotion_look(m.promotion()) },
            );
        }
        (view.occupied() ^ self.occupied).without(vacated(m) | filled(m))
    }

    /// Shows where a held piece may go, and returns the squares that no move excuses.
    fn follow_hand(&self, lights: &mut Lights, view: &Reading, paused: bool) -> Bitboard {
        let changed = view.occupied() ^ self.occupied;
        let missing = changed & !self.occupied;
        lights.paint(missing, Look::Source);
        let Some(held) = (missing & view.position.us()).single_square() else { return changed };
        let put_down = changed != missing;
        let mut wrong = changed;
        for &m in self.choices(view).iter().filter(|m| m.from() == Some(held)) {
            let unseen =
                paused && !put_down && swap_square(m).is_some_and(|to| !missing.contains(to));
            let no_victim_lifted =
                (missing.without(held) & view.position.board().attacks_from(held)).is_empty();
            if unseen && no_victim_lifted {
                lights.paint(landing(m), Look::Candidate);
            } else if !(paused && put_down) {
                lights.paint(landing(m), promotion_look(m.promotion()));
            }
            if !put_down {
                wrong.discard(vacated(m) | filled(m));
            }
        }
        wrong
    }

    /// Confirms an underpromotion on its square, while it is chosen and until it is recorded.
    fn show_promotion(&self, lights: &mut Lights) {
        let current = &self.readings.current;
        let Some(last) = current.last(self.game).filter(|last| last.is_promotion()) else { return };
        let chosen = self.evidence.promotion_for(!current.position.turn());
        let open =
            current.open.last().and_then(|m| m.promotion()).filter(|&role| role != Role::Queen);
        if let (Some(role), Some(square)) = (chosen.or(open), last.to()) {
            lights.paint(square, promotion_look(Some(role)));
        }
    }
}
