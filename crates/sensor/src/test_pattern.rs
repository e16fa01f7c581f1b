//! The lights that help a builder to find a fault.

use cellmate_tracker::timing::Millis;
use shakmaty::{Bitboard, Square};

use crate::Frame;

const COLOUR_TIME: Millis = 1600;
const WALK_TIME: Millis = 200;

/// Occupied squares are white. The others turn red, green and blue, while a dark square walks from
/// a1 along the ranks.
pub fn test_frame(now: Millis, occupied: Bitboard) -> Frame {
    let mut colour = [0; 3];
    colour[(now / COLOUR_TIME % 3) as usize] = 255;
    let mut frame = [colour; 64];
    frame[(now / WALK_TIME % 64) as usize] = [0; 3];
    for square in occupied {
        frame[square.to_usize()] = [255; 3];
    }
    frame
}

/// Red corners on a dark board: the scanner does not answer.
pub fn fault_frame() -> Frame {
    Square::ALL.map(|square| if Bitboard::CORNERS.contains(square) { [255, 0, 0] } else { [0; 3] })
}
