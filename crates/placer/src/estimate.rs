//! What the placer tells of its progress.

use std::fmt;

/// How a placement stands, by the placer's own rough measures.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    pub wire_tiles: f32,
    /// The least ratio of a clock's speed to its goal. It is `f32::MAX` when nothing is timed.
    pub speed: f32,
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.0} tiles of wire", self.wire_tiles)?;
        if self.speed < f32::MAX {
            write!(out, ", about {:.0}% of the goal's speed", 100.0 * self.speed)?;
        }
        Ok(())
    }
}
