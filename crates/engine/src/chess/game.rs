//! A game of any length, judged by the rules library.

use cellmate_formats::notation::{self, MoveError};
use cellmate_link::chess::Outcome;
use shakmaty::{Chess, Move, Position};

/// A first position and the moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One more than the moves.
    positions: Vec<Chess>,
    moves: Vec<Move>,
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Chess::default())
    }
}

impl Game {
    pub fn new(first: Chess) -> Self {
        Self { positions: vec![first], moves: Vec::new() }
    }

    /// The position after the last move.
    pub fn position(&self) -> &Chess {
        &self.positions[self.moves.len()]
    }

    /// The first position, and the one after each move.
    pub fn positions(&self) -> &[Chess] {
        &self.positions
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move, which must be legal.
    pub fn play(&mut self, legal: Move) {
        let mut next = self.position().clone();
        next.play_unchecked(legal);
        self.positions.push(next);
        self.moves.push(legal);
    }

    /// Reads a legal move in coordinates (`e2e4`, `e1g1`, `a7a8q`) or algebraic notation (`Nf3`).
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        notation::parse_move(self.position(), text)
    }

    /// Takes the last move back, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        self.positions.pop();
        Some(undone)
    }

    /// How the game stands. Draws that a player could claim count.
    pub fn outcome(&self) -> Outcome {
        let position = self.position();
        if position.legal_moves().is_empty() {
            if position.is_check() { Outcome::Checkmate } else { Outcome::Stalemate }
        } else if position.is_insufficient_material() {
            Outcome::InsufficientMaterial
        } else if position.halfmoves() >= 100 {
            Outcome::FiftyMoves
        } else if self.repeatable().iter().filter(|&earlier| earlier == position).count() >= 3 {
            Outcome::Repetition
        } else {
            Outcome::Ongoing
        }
    }

    /// The first ply whose position can still matter to a repetition. Past fifty moves the game is
    /// drawn anyway, so this is never more than 127 plies back.
    pub(super) fn first_repeatable_ply(&self) -> usize {
        self.moves.len().saturating_sub(self.position().halfmoves().min(127) as usize)
    }

    fn repeatable(&self) -> &[Chess] {
        &self.positions[self.first_repeatable_ply()..]
    }

    /// The same game without the moves that can no longer matter.
    pub fn recent(&self) -> Self {
        let first = self.first_repeatable_ply();
        Self { positions: self.positions[first..].to_vec(), moves: self.moves[first..].to_vec() }
    }
}
