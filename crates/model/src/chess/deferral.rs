//! Keeps the searches from doing the same work at once. Each shows the others the upper part of its
//! line, and a node puts off one move whose child another search is in. It comes back to that move last,
//! when the table is likely to have its score.

use cellmate_link::chess::Build;

use super::node::{MATE_BOUND, Node};

const LEAST_DEPTH: i32 = 3;
const PLIES: usize = 16;
const KEY_MASK: u64 = 0xfff;

#[derive(Clone, Copy, Default)]
struct Shown {
    keys: [u16; PLIES],
    /// The last ply that is shown.
    top: usize,
}

#[derive(Default)]
pub struct Deferral([Shown; Build::MAX_SEARCHES as usize]);

impl Deferral {
    /// A search begins a lap at this ply.
    #[inline]
    pub fn withdraw(&mut self, search: usize, ply: usize) {
        self.0[search].top = self.0[search].top.min(ply);
    }

    /// A search makes a move of this node. Returns whether that may be put off.
    #[inline]
    pub fn show(&mut self, search: usize, node: &Node, child_key: u64) -> bool {
        let (ply, key) = (node.ply + 1, (child_key & KEY_MASK) as u16);
        if node.depth < LEAST_DEPTH || ply >= PLIES {
            return false;
        }
        let busy = self.0.iter().any(|shown| ply <= shown.top && shown.keys[ply] == key);
        (self.0[search].keys[ply], self.0[search].top) = (key, ply);
        // The first move is never put off. Nor is any while the node may still be mated, and so cannot prune.
        busy && node.moves > 0 && node.best > -MATE_BOUND
    }
}
