//! What a move does to the sensors.

use shakmaty::{Bitboard, Board, Move, Piece, Square};

/// The squares that a move leaves empty.
pub fn vacated(m: Move) -> Bitboard {
    match m {
        Move::Normal { from, .. } => from.into(),
        Move::EnPassant { from, to } => {
            Bitboard::from(from).with(Square::from_coords(to.file(), from.rank()))
        }
        Move::Castle { king, rook } => Bitboard::from(king).with(rook),
        Move::Put { .. } => Bitboard::EMPTY,
    }
}

/// The squares that a move puts a piece on.
pub fn filled(m: Move) -> Bitboard {
    let rook =
        m.castling_side().map(|side| Square::from_coords(side.rook_to_file(), m.to().rank()));
    rook.into_iter().chain([landing(m)]).collect()
}

/// Where the moving piece lands: in castling, the king.
pub fn landing(m: Move) -> Square {
    m.castling_side().map_or(m.to(), |side| Square::from_coords(side.king_to_file(), m.to().rank()))
}

pub fn occupied_after(occupied: Bitboard, m: Move) -> Bitboard {
    occupied.without(vacated(m)).with(filled(m))
}

/// The square where a capture swaps one piece for another, which occupancy alone does not show.
pub fn swap_square(m: Move) -> Option<Square> {
    (m.is_capture() && !m.is_en_passant()).then(|| m.to())
}

/// Whether this is where such a piece starts the game.
pub fn is_home(piece: Piece, square: Square) -> bool {
    Board::new().piece_at(square) == Some(piece)
}
