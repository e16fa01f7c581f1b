//! Which piece stands where, for the picture. The simulated sensors know nothing of it.

use shakmaty::{Board, Color, Piece, Square};

pub struct Pieces {
    pub standing: Board,
    /// Those off the board with the squares they left, in the order that they left.
    off: Vec<(Piece, Square)>,
    /// How many of the last of those are still in the hand.
    held: usize,
}

impl Pieces {
    pub fn new(standing: Board) -> Self {
        Self { standing, off: Vec::new(), held: 0 }
    }

    /// The piece that would be put on this square: the last one lifted, unless it is the victim.
    fn next_for(&self, square: Option<Square>) -> Option<usize> {
        let last = self.off.len().checked_sub(1)?;
        let (piece, from) = self.off[last];
        let is_victim =
            self.held > 1 && Some(from) == square && self.off[last - 1].0.color != piece.color;
        Some(last - usize::from(is_victim))
    }

    pub fn in_hand(&self, over: Option<Square>) -> Option<Piece> {
        self.next_for(over).filter(|_| self.held > 0).map(|index| self.off[index].0)
    }

    pub fn touch(&mut self, square: Square) {
        if let Some(piece) = self.standing.remove_piece_at(square) {
            self.off.push((piece, square));
            self.held += 1;
            return;
        }
        let placed = self.next_for(Some(square)).map(|index| self.off.remove(index));
        let piece = placed.map_or(Color::White.pawn(), |(piece, _)| piece);
        self.standing.set_piece_at(square, piece);
        self.held = self.held.saturating_sub(1);
        // A captured piece is put aside, to come back if the move does.
        if self.held > 0 && self.off.last().is_some_and(|&(other, _)| other.color != piece.color) {
            self.held -= 1;
        }
    }

    /// Takes the game's word for what the pieces are, as after a promotion, if they are in place.
    pub fn identify(&mut self, game: &Board) {
        if game.occupied() == self.standing.occupied() {
            (self.standing, self.held) = (game.clone(), 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Square::{D7, E2, E4};

    use super::*;

    #[test]
    fn the_captor_is_put_down_whichever_was_lifted_first() {
        for lifts in [[E2, D7], [D7, E2]] {
            let mut pieces = Pieces::new(Board::new());
            lifts.into_iter().chain([D7]).for_each(|square| pieces.touch(square));
            assert_eq!(pieces.standing.piece_at(D7), Some(Color::White.pawn()));
            assert_eq!(pieces.in_hand(None), None);
            pieces.touch(E4);
            assert_eq!(pieces.standing.piece_at(E4), Some(Color::Black.pawn()));
        }
    }
}
