//! What the tables say of each move of a position.

use std::cmp::Reverse;

use cellmate_link::chess::Outcome;
use shakmaty::{Chess, Move, Position};
use shakmaty_syzygy::{AmbiguousWdl, Material, Metric, SyzygyError, Wdl};

use super::{Fault, Tables};
use crate::chess::Game;

/// A win that needs more of the hundred plies leaves no room for a detour: a table's distance may
/// be one short.
const ROOMY_PLIES: u32 = 98;

/// Where a move leads, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Standing {
    /// With the plies that have already passed counted in.
    result: Wdl,
    /// Plies to the next capture, pawn move or mate, this one included. 0 where it is not known.
    distance: u32,
}

impl Standing {
    /// Larger is better. Among draws, and among losses, the core's judgement is the better guide.
    fn merit(self) -> (Wdl, i64) {
        let distance = i64::from(self.distance);
        match self.result {
            Wdl::Win | Wdl::CursedWin => (self.result, -distance),
            Wdl::BlessedLoss => (self.result, distance),
            Wdl::Draw | Wdl::Loss => (self.result, 0),
        }
    }

    /// Of the move that ends `game`.
    fn probe(tables: &Tables, game: &Game, metric: Metric) -> Result<Self, SyzygyError> {
        let after = game.position();
        let (result, distance) = match game.outcome() {
            Outcome::Checkmate => (Wdl::Win, 0),
            Outcome::Ongoing if matches!(metric, Metric::Wdl) => {
                (-tables.probe_wdl_after_zeroing(after)?, 0)
            }
            Outcome::Ongoing if after.halfmoves() == 0 => {
                (-tables.probe_wdl_after_zeroing(after)?, 1)
            }
            Outcome::Ongoing => {
                let theirs = tables.probe_dtz(after)?;
                let result = AmbiguousWdl::from_dtz_and_halfmoves(theirs, after.halfmoves());
                (-result.after_zeroing(), theirs.ignore_rounding().0.unsigned_abs() + 1)
            }
            _ => (Wdl::Draw, 0),
        };
        Ok(Self { result, distance })
    }
}

/// A position's moves, best first. There is at least one.
pub struct Ranking {
    moves: Vec<(Move, Standing)>,
    /// The plies that a detour may take, with the win still in hand.
    room: u32,
    hits: u64,
}

impl Ranking {
    /// `None` when there is no move to rank.
    pub(super) fn probe(
        tables: &Tables,
        game: &Game,
        root_moves: &[Move],
        metric: Metric,
    ) -> Result<Option<Self>, Fault> {
        let (mut game, mut moves) = (game.recent(), Vec::new());
        check_agreement(tables, game.position())?;
        let legal = game.position().legal_moves();
        for &played in legal.iter().filter(|m| root_moves.is_empty() || root_moves.contains(m)) {
            game.play(played);
            moves.push((played, Standing::probe(tables, &game, metric)?));
            game.undo();
        }
        moves.sort_by_key(|(_, standing)| Reverse(standing.merit()));
        // After one repetition only the shortest way is taken, so that there is never a second.
        let positions = game.positions();
        let repeated = (1..positions.len()).any(|ply| positions[..ply].contains(&positions[ply]));
        let room =
            if repeated { 0 } else { ROOMY_PLIES.saturating_sub(game.position().halfmoves()) };
        Ok((!moves.is_empty()).then_some(Self { moves, room, hits: 1 + legal.len() as u64 }))
    }

    /// The positions that were looked up.
    pub fn hits(&self) -> u64 {
        self.hits
    }

    pub fn first(&self) -> Move {
        self.moves[0].0
    }

    pub(super) fn in_order(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().map(|&(played, _)| played)
    }

    /// The moves that keep the result, and in a win come nearest to it.
    pub(super) fn best(&self) -> Vec<Move> {
        self.select(|standing| standing.merit() == self.moves[0].1.merit())
    }

    pub(super) fn winning(&self) -> Vec<Move> {
        self.select(|standing| standing.result == Wdl::Win)
    }

    /// The winning moves after which the shortest way would still be in time.
    pub(super) fn detours(&self) -> Vec<Move> {
        self.select(|standing| standing.result == Wdl::Win && standing.distance <= self.room)
    }

    pub(super) fn result(&self, played: Move) -> Option<Wdl> {
        self.moves.iter().find(|(ranked, _)| *ranked == played).map(|(_, standing)| standing.result)
    }

    fn select(&self, wanted: impl Fn(Standing) -> bool) -> Vec<Move> {
        self.moves.iter().filter(|entry| wanted(entry.1)).map(|entry| entry.0).collect()
    }
}

/// Damage inside a table mostly reads as other values, and this is where those show.
fn check_agreement(tables: &Tables, position: &Chess) -> Result<(), Fault> {
    let (own, mut best) = (tables.probe_wdl_after_zeroing(position)?.signum(), None);
    for played in position.legal_moves() {
        let mut after = position.clone();
        after.play_unchecked(played);
        best = best.max(Some(-tables.probe_wdl_after_zeroing(&after)?.signum()));
    }
    if best.is_none_or(|best| best == own) {
        Ok(())
    } else {
        Err(Fault::Contradiction(Material::from_board(position.board())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_hurries_and_a_loss_that_fifty_moves_may_save_delays() {
        let best_first = [
            (Wdl::Win, 0),
            (Wdl::Win, 1),
            (Wdl::Win, 99),
            (Wdl::CursedWin, 3),
            (Wdl::CursedWin, 120),
            (Wdl::Draw, 1),
            (Wdl::BlessedLoss, 120),
            (Wdl::BlessedLoss, 3),
            (Wdl::Loss, 99),
        ];
        let merits = best_first.map(|(result, distance)| Standing { result, distance }.merit());
        assert!(merits.is_sorted_by(|better, worse| better > worse));
    }
}
