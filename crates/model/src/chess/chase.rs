//! The chase of a bare king. A network learns little where every game is won, and no sum of
//! piece-square values knows how far apart the kings are.

use super::board::{Board, KING};

/// Centipawns for each step of progress.
const STEP: i32 = 16;

/// For the side to move: the hunter gains as the bare king nears a corner and the kings close in.
pub fn chase(board: &Board) -> i32 {
    let kings = board.all(KING);
    let hunted = board.ours & !kings == 0;
    if !hunted && board.theirs & !kings != 0 || board.phase < 2 {
        return 0;
    }
    let [ours, theirs] = [board.ours, board.theirs].map(|side| (side & kings).trailing_zeros());
    let progress = |shift: u32| {
        let (ours, theirs) = (ours >> shift & 7, theirs >> shift & 7);
        let line = if hunted { ours } else { theirs };
        2 * (line.max(7 - line) - 4) + 7 - ours.abs_diff(theirs)
    };
    (progress(0) + progress(3)) as i32 * if hunted { -STEP } else { STEP }
}
