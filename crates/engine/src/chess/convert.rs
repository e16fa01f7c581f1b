//! Between shakmaty's types and the link's.

use cellmate_formats::chess960;
use cellmate_link::chess::{self as link, CASTLING_PLANE, Command, Planes, State};
use shakmaty::{
    CastlingMode, CastlingSide, Chess, Color, Move, Position, Role, Square, uci::UciMove,
};

/// In the order of [`State::castling`].
const CASTLING_RIGHTS: [(Color, CastlingSide); 4] = [
    (Color::White, CastlingSide::KingSide),
    (Color::White, CastlingSide::QueenSide),
    (Color::Black, CastlingSide::KingSide),
    (Color::Black, CastlingSide::QueenSide),
];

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

/// A move as UCI and XBoard write it, such as `e1g1`. Castling that only Chess960 has is the king
/// taking its rook, since its landing could be mistaken for a step.
pub fn move_to_text(played: Move) -> UciMove {
    let unusual = matches!(played, Move::Castle { king, rook } if !chess960::is_standard_castling(king, rook));
    played.to_uci(CastlingMode::from_chess960(unusual))
}

/// Whether a side may still castle with its king or rook off the usual square.
pub fn needs_chess960(position: &Chess) -> bool {
    chess960::is_needed(position)
}

/// The rooks that may castle, if the core has to be told them.
pub fn castling_plane(position: &Chess) -> Option<u64> {
    needs_chess960(position).then(|| position.castles().castling_rights().into())
}

/// The commands that start a game from this position.
pub fn set_up_commands(position: &Chess) -> Vec<Command> {
    let (planes, state) = position_to_link(position);
    let rooks =
        castling_plane(position).map(|bits| Command::SetPlane { index: CASTLING_PLANE, bits });
    rooks.into_iter().chain(planes.commands(state)).collect()
}

/// The position as the core holds it. Chess960 also needs the [`castling_plane`].
pub fn position_to_link(position: &Chess) -> (Planes, State) {
    let board = position.board();
    let planes = [
        board.pawns() | board.bishops() | board.queens(),
        board.knights() | board.bishops() | board.kings(),
        board.rooks() | board.queens() | board.kings(),
        board.black(),
    ];
    let state = State {
        black_to_move: position.turn() == Color::Black,
        castling: CASTLING_RIGHTS.iter().rfold(0, |bits, &(color, side)| {
            bits << 1 | u8::from(position.castles().has(color, side))
        }),
        en_passant_file: position.legal_ep_square().map(|square| square.file() as u8),
        halfmove_clock: position.halfmoves().min(127) as u8,
    };
    (Planes(planes.map(u64::from)), state)
}
