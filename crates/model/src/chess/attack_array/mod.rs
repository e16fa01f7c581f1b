//! What the cellular array tells about a position: who reaches each square, and at what risk.

pub(super) mod sliders;

use super::{
    attack_array::sliders::{
        along_file, along_rank, diagonal, every_way, from_all, lines, straight,
    },
    board::{BISHOP, Board, KING, KNIGHT, PAWN, QUEEN, ROOK},
    planes::{EAST, NORTH, RANK_3, WEST, beside, king_steps, knight_jumps, squares, step},
};

/// Whether `king` is attacked by the pieces in `enemy`, whose pawns attack it from `pawn_posts`.
#[inline(always)]
fn is_attacked(board: &Board, king: u64, enemy: u64, pawn_posts: u64) -> bool {
    let (square, occupied) = (king.trailing_zeros() as u8, !board.empty());
    let near = pawn_posts & board.all(PAWN)
        | knight_jumps(king) & board.all(KNIGHT)
        | king_steps(king) & board.all(KING);
    let far = straight(square, occupied) & (board.all(ROOK) | board.all(QUEEN))
        | diagonal(square, occupied) & (board.all(BISHOP) | board.all(QUEEN));
    (near | far) & enemy != 0
}

pub fn in_check(board: &Board) -> bool {
    let king = board.ours & board.all(KING);
    is_attacked(board, king, board.theirs, beside(king) << 8)
}

/// Whether the mover could take the king, which makes the last move illegal.
pub fn king_hangs(board: &Board) -> bool {
    let king = board.theirs & board.all(KING);
    is_attacked(board, king, board.ours, beside(king) >> 8)
}

/// The mover's attacks by role, from pawn to king, and the squares that it attacks twice.
fn our_attacks(board: &Board) -> ([u64; 6], u64) {
    let (occupied, ours) = (!board.empty(), |role| board.ours & board.all(role));
    let parts = [
        step(ours(PAWN), NORTH + EAST),
        step(ours(PAWN), NORTH + WEST),
        knight_jumps(ours(KNIGHT)),
        from_all(ours(BISHOP), occupied, diagonal),
        from_all(ours(ROOK), occupied, along_file),
        from_all(ours(ROOK), occupied, along_rank),
        from_all(ours(QUEEN), occupied, every_way),
        king_steps(ours(KING)),
    ];
    let (_, twice) =
        parts.iter().fold((0, 0), |(once, twice), part| (once | part, twice | once & part));
    let [east, west, knight, bishop, files, ranks, queen, king] = parts;
    ([east | west, knight, bishop, files | ranks, queen, king], twice)
}

/// The checking pieces, and the squares between them and the king.
fn evasion_targets(board: &Board) -> u64 {
    let (king, occupied) = (board.ours & board.all(KING), !board.empty());
    let square = king.trailing_zeros() as u8;
    let (reach, lines) = (every_way(square, occupied), lines(square));
    let near = beside(king) << 8 & board.all(PAWN) | knight_jumps(king) & board.all(KNIGHT);
    let mut targets = board.theirs & near;
    for (line, role) in
        [(lines.file, ROOK), (lines.rank, ROOK), (lines.rising, BISHOP), (lines.falling, BISHOP)]
    {
        for ray in [reach & line & (king - 1), reach & line & !(king - 1)] {
            if ray & board.theirs & (board.all(role) | board.all(QUEEN)) != 0 {
                targets |= ray;
            }
        }
    }
    targets
}

/// The mover's moves as one plane of targets for each role. Only a pin, a double check or an en
/// passant capture can still make one illegal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Targets {
    pub by_role: [u64; 6],
    /// Where each role can go and not lose material in the exchange that follows.
    pub safe: [u64; 6],
    /// Whether a piece of each role is attacked by a cheaper one, or attacked and undefended.
    pub threatened: [bool; 6],
    /// Whether a square beside our king is attacked, and the king has nowhere to step.
    pub cornered: bool,
}

impl Targets {
    pub fn new(board: &Board, in_check: bool) -> Self {
        let (empty, theirs) = (board.empty(), |role| board.theirs & board.all(role));
        let ([pawn, knight, bishop, rook, queen, king], supported) = our_attacks(board);

        // Their rays pass through our king, which cannot hide behind itself.
        let solid = !(empty | board.ours & board.all(KING));
        let by_pawn = beside(theirs(PAWN)) >> 8;
        let by_minor =
            by_pawn | knight_jumps(theirs(KNIGHT)) | from_all(theirs(BISHOP), solid, diagonal);
        let by_rook = by_minor | from_all(theirs(ROOK), solid, straight);
        let guarded =
            by_rook | from_all(theirs(QUEEN), solid, every_way) | king_steps(theirs(KING));

        let allowed = !board.ours & if in_check { evasion_targets(board) } else { !0 };
        let pushes = (board.ours & board.all(PAWN)) << 8 & empty;
        let pawn_moves = pawn & board.theirs | pushes | (pushes & RANK_3) << 8 & empty;
        let by_role = [
            pawn_moves & allowed | pawn & board.en_passant_target(),
            knight & allowed,
            bishop & allowed,
            rook & allowed,
            queen & allowed,
            king & !board.ours & !guarded | board.castling_targets(guarded),
        ];

        let loose = guarded & !(pawn | knight | bishop | rook | queen | king);
        let threat = |role: u8, cheaper: u64| board.ours & board.all(role) & (cheaper | loose) != 0;
        let threatened = [
            false,
            threat(KNIGHT, by_pawn),
            threat(BISHOP, by_pawn),
            threat(ROOK, by_minor),
            threat(QUEEN, by_rook),
            false,
        ];

        // A piece is safe where its victim, and their recapturing piece if we take back, repay it.
        let rook_up = theirs(QUEEN) | theirs(ROOK);
        let minor_up = rook_up | theirs(BISHOP) | theirs(KNIGHT);
        let minor = !guarded | minor_up | supported & !by_pawn;
        let rook = !guarded | rook_up | supported & (!by_minor | minor_up & !by_pawn);
        let queen = !guarded | theirs(QUEEN) | supported & (!by_rook | rook_up & !by_minor);
        let cornered = king & guarded != 0 && king & !board.ours & !guarded == 0;
        Self { by_role, safe: [!0, minor, minor, rook, queen, !0], threatened, cornered }
    }
}

/// For each role, the squares from which it would check. Pawns' checks are left out.
pub fn checking_squares(board: &Board) -> [u64; 6] {
    let king = board.theirs & board.all(KING);
    let (square, occupied) = (king.trailing_zeros() as u8, !board.empty());
    let (bishop, rook) = (diagonal(square, occupied), straight(square, occupied));
    [0, knight_jumps(king), bishop, rook, bishop | rook, 0]
}

/// The mover's pieces of a role that can go to one of that role's targets.
pub fn aggressors(board: &Board, role: u8, to: u8) -> u64 {
    let (target, empty) = (1 << to, board.empty());
    let pieces = board.ours & board.all(role);
    if pieces & pieces.wrapping_sub(1) == 0 {
        return pieces;
    }
    pieces
        & match role {
            PAWN if target & (board.theirs | board.en_passant_target()) != 0 => beside(target) >> 8,
            PAWN => target >> 8 | (target >> 8 & empty) >> 8,
            KNIGHT => knight_jumps(target),
            BISHOP => diagonal(to, !empty),
            ROOK => straight(to, !empty),
            _ => every_way(to, !empty),
        }
}

/// The attacked piece whose value most exceeds its cheapest aggressor's, and by how much.
pub fn best_capture(board: &Board) -> Option<(u8, i8)> {
    const VALUES: [i8; 7] = [0, 1, 3, 3, 5, 9, 0];
    let (mut attacks, _) = our_attacks(board);
    attacks = attacks.map(|plane| plane & board.theirs);
    let gain = |square: u8| {
        let aggressors =
            attacks.iter().zip(&VALUES[1..]).filter(|(plane, _)| *plane >> square & 1 != 0);
        let cheapest = aggressors.map(|(_, value)| *value).min()?;
        Some((square, VALUES[usize::from(board.role_at(square))] - cheapest))
    };
    squares(board.theirs).filter_map(gain).max_by_key(|&(square, gain)| (gain, square))
}
