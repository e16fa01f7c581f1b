//! Who plays which side.

use shakmaty::Color;

/// The sides that people play. Any other side's moves come from [`Tracker::reply`](crate::Tracker::reply).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Two,
    White,
    Black,
}

impl Mode {
    pub fn is_human(self, color: Color) -> bool {
        self != color.fold_wb(Self::Black, Self::White)
    }
}
