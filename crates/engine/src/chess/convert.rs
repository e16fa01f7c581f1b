//! Between shakmaty's types and the link's.

use cellmate_link::chess::{self as link, Planes, State};
use shakmaty::{CastlingMode, Chess, Color, Move, Position, Role, Square, uci::UciMove};

/// The rooks' squares in the order of [`State::castling`].
const CASTLING_ROOKS: [Square; 4] = [Square::H1, Square::A1, Square::H8, Square::A8];

pub fn square_to_link(square: Square) -> link::Square {
    link::Square::from_bits(square as u8)
}

pub fn square_from_link(square: link::Square) -> Square {
    Square::ALL[usize::from(square.index())]
}

pub fn role_to_link(role: Role) -> link::Role {
    link::Role::ALL[role as usize - 1]
}

pub fn role_from_link(role: link::Role) -> Role {
    Role::ALL[role as usize - 1]
}

pub fn move_to_link(played: Move) -> link::Move {
    // Both spell castling as the king taking its rook.
    played.from().map_or(link::Move::NONE, |from| {
        let promotion = played.promotion().map(role_to_link);
        link::Move::new(square_to_link(from), square_to_link(played.to()), promotion)
    })
}

/// `None` unless the move is legal in this position.
pub fn move_from_link(played: link::Move, position: &Chess) -> Option<Move> {
    let text = UciMove::Normal {
        from: square_from_link(played.from()),
        to: square_from_link(played.to()),
        promotion: played.promotion().map(role_from_link),
    };
    text.to_move(position).ok().filter(|&legal| move_to_link(legal) == played)
}

/// A move as UCI and XBoard write it, such as `e1g1`.
pub fn move_to_text(played: Move) -> UciMove {
    played.to_uci(CastlingMode::Standard)
}

/// Whether a side may still castle with its king or rook off the usual square.
pub fn needs_chess960(position: &Chess) -> bool {
    position.castles().castling_rights().into_iter().any(|rook| {
        let kings = position.board().kings();
        !CASTLING_ROOKS.contains(&rook)
            || !kings.contains(Square::from_coords(shakmaty::File::E, rook.rank()))
    })
}

/// The position as the core holds it. Chess960's castling rights have no place in it.
pub fn position_to_link(position: &Chess) -> (Planes, State) {
    let board = position.board();
    let planes = [
        board.pawns() | board.bishops() | board.queens(),
        board.knights() | board.bishops() | board.kings(),
        board.rooks() | board.queens() | board.kings(),
        board.black(),
    ];
    let rights = position.castles().castling_rights();
    let state = State {
        black_to_move: position.turn() == Color::Black,
        castling: CASTLING_ROOKS
            .iter()
            .rfold(0, |bits, &rook| bits << 1 | u8::from(rights.contains(rook))),
        en_passant_file: position.legal_ep_square().map(|square| square.file() as u8),
        halfmove_clock: position.halfmoves().min(127) as u8,
    };
    (Planes(planes.map(u64::from)), state)
}
