//! How fast hands are taken to be.

/// A time or a duration in milliseconds.
pub type Millis = u64;

/// A change that is undone sooner is a weak magnet or a bouncing contact.
pub const FLICKER: Millis = 40;
/// A sliding piece can cover two sensors for this long.
pub const STRADDLE: Millis = 80;
/// Pieces that leave their squares this close together were knocked over.
pub const TOGETHER: Millis = 80;
/// A move that began this soon before pieces fell was made by a falling piece.
pub const FALL: Millis = 300;
/// A victim that was away for less may only have flickered.
pub const BRIEF: Millis = 150;
/// A move is recorded when it has stood for this long.
pub const SETTLE: Millis = 700;
/// The wait for a move that is often only the first half of another.
pub const SETTLE_SLOWLY: Millis = 2_000;
/// The wait, after the game's end, for a change that looks like tidying up.
pub const SETTLE_TIDYING: Millis = 10_000;
/// A king that follows the other this soon to the centre shows a result, and neither has moved.
pub const SIGNAL: Millis = 5_000;
/// Two taps of a king this close together ask for a hint.
pub const DOUBLE_TAP: Millis = 1_500;
/// Wrong squares light when nothing has moved for this long.
pub const PAUSE: Millis = 1_500;
/// After this long without a change, waiting longer changes nothing.
pub const QUIET: Millis = SETTLE_TIDYING + PAUSE;
