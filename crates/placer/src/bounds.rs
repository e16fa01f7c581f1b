//! The box around a net's pins.

use super::chip::Tile;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bounds {
    pub low: Tile,
    pub high: Tile,
}

impl Bounds {
    pub fn with(self, Tile { x, y }: Tile) -> Self {
        let Self { low, high } = self;
        Self {
            low: Tile { x: low.x.min(x), y: low.y.min(y) },
            high: Tile { x: high.x.max(x), y: high.y.max(y) },
        }
    }

    /// Whether the box may shrink when a pin makes this move.
    pub fn loosens(self, from: Tile, to: Tile) -> bool {
        let Self { low, high } = self;
        from.x == low.x && to.x > from.x
            || from.x == high.x && to.x < from.x
            || from.y == low.y && to.y > from.y
            || from.y == high.y && to.y < from.y
    }
}
