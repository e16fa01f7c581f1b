//! The reasons to leave a node without evaluating it: draws, mate distance and the table.

use cellmate_link::chess::Score;

use super::{board::Board, node::Node, table::entry::Entry};

/// Near the fifty-move limit the table's scores no longer hold.
const TABLE_CLOCK_LIMIT: u8 = 90;

impl Node {
    /// The score of a draw, or of a node whose window no mate from here can reach.
    pub fn settled_by_rule(&self, board: &Board, repeated: impl FnOnce() -> bool) -> Option<i32> {
        let mate_here = i32::from(Score::MATE) - self.ply as i32;
        // A mate on the fiftieth move still counts.
        if board.has_insufficient_material()
            || board.state.halfmove_clock >= 100 && !self.in_check
            || repeated()
        {
            Some(0)
        } else if self.alpha >= mate_here {
            Some(mate_here)
        } else {
            (self.beta <= -mate_here).then_some(-mate_here)
        }
    }

    /// The entry's score, if that ends the node. Otherwise the node takes its hint.
    pub fn consult(&mut self, entry: Entry, board: &Board) -> Option<i32> {
        let score = entry.score(self.ply);
        (self.entry, self.hint) = (entry, entry.hint());
        self.doubted = score < self.beta && entry.settles(score, self.beta);
        let cuts_off = !self.principal
            && entry.depth() >= self.depth
            && board.state.halfmove_clock < TABLE_CLOCK_LIMIT
            && entry.settles(score, self.beta);
        cuts_off.then_some(score)
    }
}
