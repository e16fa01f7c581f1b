//! The main search's principal variations.

use cellmate_link::chess::Move;

use super::node::PLIES;

/// Row `ply` holds the best line from that ply.
pub struct Lines([[Move; PLIES]; PLIES]);

impl Default for Lines {
    fn default() -> Self {
        Self([[Move::NONE; PLIES]; PLIES])
    }
}

impl Lines {
    /// The row becomes `first`, and then the child's row up to `end`.
    pub fn extend(&mut self, ply: usize, first: Move, end: usize) {
        let (ours, deeper) = self.0.split_at_mut(ply + 1);
        ours[ply][ply] = first;
        ours[ply][ply + 1..end].copy_from_slice(&deeper[0][ply + 1..end]);
    }

    pub fn root(&self) -> &[Move; PLIES] {
        &self.0[0]
    }
}
