//! The record of a game, in two bytes a ply.

use arrayvec::ArrayVec;
use shakmaty::{Chess, File, Move, Position, Role, Square, packed::PackedUciMove, uci::UciMove};

/// The longest game that the board records.
pub const MAX_PLIES: usize = 2048;

/// Why a game is over. Players may go on from the last three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Checkmate,
    Stalemate,
    Material,
    Repetition,
    FiftyMoves,
}

/// A start position and the legal moves made from it.
#[derive(Clone, Default)]
pub struct Game {
    start: Chess,
    moves: ArrayVec<PackedUciMove, MAX_PLIES>,
    position: Chess,
    /// The position after the last capture or pawn move, and its ply: nothing earlier can recur.
    anchor: (Chess, usize),
    ending: Option<Ending>,
}

impl Game {
    pub fn start(&self) -> &Chess {
        &self.start
    }

    pub fn position(&self) -> &Chess {
        &self.position
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn moves(&self) -> impl Iterator<Item = UciMove> + '_ {
        self.moves.iter().map(|packed| packed.unpack())
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub(crate) fn move_at(&self, ply: usize) -> Option<UciMove> {
        self.moves.get(ply).map(|packed| packed.unpack())
    }

    /// The position after `plies` plies.
    pub(crate) fn position_at(&self, plies: usize) -> Chess {
        if plies >= self.plies() {
            return self.position.clone();
        }
        let (anchor, anchor_ply) = &self.anchor;
        let (first, ply) =
            if *anchor_ply <= plies { (anchor, *anchor_ply) } else { (&self.start, 0) };
        let mut position = first.clone();
        for packed in &self.moves[ply..plies] {
            position.play_unchecked(recall(&position, packed.unpack()));
        }
        position
    }

    pub(crate) fn restart(&mut self, start: Chess) {
        self.start = start;
        self.truncate(0);
    }

    /// Appends a legal move to a game of fewer than [`MAX_PLIES`] plies.
    pub(crate) fn push(&mut self, m: Move) {
        self.moves.push(PackedUciMove::pack(UciMove::from_standard(m)));
        self.advance(m, self.plies());
        self.ending = self.judge();
    }

    pub(crate) fn truncate(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.position = self.start.clone();
        self.anchor = (self.start.clone(), 0);
        for ply in 0..self.plies() {
            self.advance(recall(&self.position, self.moves[ply].unpack()), ply + 1);
        }
        self.ending = self.judge();
    }

    fn advance(&mut self, m: Move, plies: usize) {
        self.position.play_unchecked(m);
        if m.is_zeroing() {
            self.anchor = (self.position.clone(), plies);
        }
    }

    fn judge(&self) -> Option<Ending> {
        let position = &self.position;
        if position.legal_moves().is_empty() {
            Some(if position.is_check() { Ending::Checkmate } else { Ending::Stalemate })
        } else if position.is_insufficient_material() {
            Some(Ending::Material)
        } else if self.earlier_occurrences() >= 2 {
            Some(Ending::Repetition)
        } else {
            (position.halfmoves() >= 100).then_some(Ending::FiftyMoves)
        }
    }

    fn earlier_occurrences(&self) -> usize {
        let (mut earlier, ply) = self.anchor.clone();
        let mut count = 0;
        for packed in &self.moves[ply..] {
            count += usize::from(earlier == self.position);
            earlier.play_unchecked(recall(&earlier, packed.unpack()));
        }
        count
    }
}

/// Restores a recorded move without generating the position's moves, to keep replays quick.
pub(crate) fn recall(position: &Chess, recorded: UciMove) -> Move {
    let UciMove::Normal { from, to, promotion } = recorded else {
        unreachable!("only moves of standard chess are recorded")
    };
    let board = position.board();
    let role = board.role_at(from).unwrap_or(Role::Pawn);
    let capture = board.role_at(to);
    if role == Role::King && from.distance(to) == 2 {
        let file = if from < to { File::H } else { File::A };
        Move::Castle { king: from, rook: Square::from_coords(file, from.rank()) }
    } else if role == Role::Pawn && from.file() != to.file() && capture.is_none() {
        Move::EnPassant { from, to }
    } else {
        Move::Normal { role, from, capture, to, promotion }
    }
}
