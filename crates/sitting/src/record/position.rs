//! The position that the console has set up or shuffled, from the requests that gave it to the core.

use cellmate_engine::chess::convert;
use cellmate_formats::{
    chess960::Variant,
    fen::{self, FenError},
};
use cellmate_link::chess::{Planes, State};
use shakmaty::{Board, Chess, Color, Role, Square};

/// The console marks castling rooks only in a Chess960 start position, which has every right.
pub fn from_link([pieces @ .., marks]: [u64; 5], state: State) -> Result<Chess, FenError> {
    let piece = |square: Square| {
        let (role, black) = Planes(pieces).piece(convert::square_to_link(square))?;
        Some((square, convert::role_from_link(role).of(Color::from_black(black))))
    };
    let board: Board = Square::ALL.into_iter().filter_map(piece).collect();
    if marks != 0 {
        return Ok(fen::parse_in(&format!("{board} w KQkq - 0 1"), Variant::Chess960)?.position);
    }
    // The core has dropped each right whose king or rook is away.
    let holds = |&(bit, (letter, rook)): &(usize, (char, Square))| {
        let color = Color::from_white(letter.is_uppercase());
        state.castling >> bit & 1 != 0
            && board.piece_at(rook) == Some(Role::Rook.of(color))
            && board.king_of(color) == Some(color.fold_wb(Square::E1, Square::E8))
    };
    let corners = "KQkq".chars().zip([Square::H1, Square::A1, Square::H8, Square::A8]);
    let rights: String = corners.enumerate().filter(holds).map(|(_, (letter, _))| letter).collect();
    let (turn, rights) = (
        Color::from_black(state.black_to_move).char(),
        if rights.is_empty() { "-" } else { &rights },
    );
    Ok(fen::parse(&format!("{board} {turn} {rights} - 0 1"))?.position)
}
