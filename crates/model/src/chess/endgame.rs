//! What no sum of weights knows about endgames: which leads cannot be won, and where to drive a king.

use super::{
    board::{Board, PAWN},
    planes::{FILE_A, FILE_H, LIGHT_SQUARES, RANK_8, king_steps},
};

/// No evaluation is farther from zero, so none is taken for a mate.
pub const EVALUATION_LIMIT: i32 = 8191;

/// One side's planes, from pawns to king.
pub type Army = [u64; 6];

/// Centipawns for each step of progress in a chase.
const STEP: i32 = 16;
/// A network finds every such chase won alike, and might as well promote to a rook.
const QUEEN_STEPS: u32 = 16;

/// In pawns. A queen counts ten, so that she is more than a minor piece ahead of two.
const MINOR: u32 = 3;
const ROOK: u32 = 5;
const QUEEN: u32 = 10;

/// How often a lead is halved.
const DEAD_DRAW: u32 = 5;
const LIKELY_DRAW: u32 = 3;
const OPPOSITE_BISHOPS: u32 = 1;

#[inline]
fn officers(&[_, knights, bishops, rooks, queens, _]: &Army) -> u32 {
    MINOR * (knights | bishops).count_ones()
        + ROOK * rooks.count_ones()
        + QUEEN * queens.count_ones()
}

/// Whether all the leader's pawns head for one corner, which the other king holds for good.
#[inline]
fn holds_the_corner(leader: &Army, other: &Army, last_rank: u64) -> bool {
    let [pawns, knights, bishops, rooks, queens, _] = *leader;
    let held = |file: u64| {
        let corner = file & last_rank;
        let colour = if corner & LIGHT_SQUARES != 0 { LIGHT_SQUARES } else { !LIGHT_SQUARES };
        pawns & !file == 0 && bishops & colour == 0 && other[5] & (corner | king_steps(corner)) != 0
    };
    knights | rooks | queens == 0 && (held(FILE_A) || held(FILE_H))
}

/// How often to halve a score that favours `leader`. Our pawns go up the board, and theirs down.
#[inline]
pub fn draw_shift(leader: &Army, other: &Army, leader_is_ours: bool) -> u32 {
    let ([pawns, _, bishops, ..], other_bishops) = (*leader, other[2]);
    let (lead, rest) = (officers(leader), officers(other));
    if pawns == 0 {
        let two_knights = lead == 2 * MINOR && bishops == 0;
        if lead <= MINOR || two_knights {
            DEAD_DRAW
        } else if lead <= rest + MINOR {
            LIKELY_DRAW
        } else {
            0
        }
    } else if holds_the_corner(leader, other, if leader_is_ours { RANK_8 } else { 0xff }) {
        DEAD_DRAW
    } else {
        let one_each = lead == MINOR && rest == MINOR && bishops != 0 && other_bishops != 0;
        let opposite = (bishops & LIGHT_SQUARES == 0) != (other_bishops & LIGHT_SQUARES == 0);
        if one_each && opposite { OPPOSITE_BISHOPS } else { 0 }
    }
}

/// What the hunter gains as a king with little help nears a corner, and the kings close in.
fn chase(hunter: &Army, hunted: &Army) -> i32 {
    let (lead, rest) = (officers(hunter), officers(hunted));
    if hunted[0] != 0 || rest > ROOK || lead < rest + ROOK {
        return 0;
    }
    let place = |army: &Army| [army[5].trailing_zeros() % 8, army[5].trailing_zeros() / 8];
    let ([file, rank], [near_file, near_rank]) = (place(hunted), place(hunter));
    let closeness = 14 - file.abs_diff(near_file) - rank.abs_diff(near_rank);
    let [_, knights, bishops, ..] = *hunter;
    // Bishop and knight mate only in a corner of the bishop's colour.
    let cornering = if lead == 2 * MINOR && knights != 0 && bishops != 0 {
        4 * file.abs_diff(if bishops & LIGHT_SQUARES != 0 { rank } else { 7 - rank })
    } else {
        2 * (file.max(7 - file) + rank.max(7 - rank) - 8) + u32::from(lead >= QUEEN) * QUEEN_STEPS
    };
    (cornering + closeness) as i32 * STEP
}

/// The score for the side to move, given what the weights say.
#[inline]
pub fn adjusted(board: &Board, score: i32) -> i32 {
    let scaled = |score: i32, draw_shift: u32| {
        if score.abs() > EVALUATION_LIMIT {
            return score.signum() * EVALUATION_LIMIT;
        }
        // A sixteenth goes for every eight moves toward a draw by the fifty-move rule.
        (score - ((score * i32::from(board.state.halfmove_clock >> 4)) >> 4)) >> draw_shift
    };
    let has_inner_pawn = |side: u64| side & board.all(PAWN) & !(FILE_A | FILE_H) != 0;
    // No rule below applies to most positions.
    if has_inner_pawn(board.ours) && has_inner_pawn(board.theirs) && board.phase != 2 {
        return scaled(score, 0);
    }
    let army = |side: u64| std::array::from_fn(|role| side & board.all(role as u8 + 1));
    let (ours, theirs) = (army(board.ours), army(board.theirs));
    let score = score + chase(&ours, &theirs) - chase(&theirs, &ours);
    let (leader, other) = if score >= 0 { (&ours, &theirs) } else { (&theirs, &ours) };
    scaled(score, draw_shift(leader, other, score >= 0))
}
