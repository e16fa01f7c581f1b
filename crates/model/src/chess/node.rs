//! A frame of the search, and how a child's follows from it.

use super::{
    attacks::in_check, board::Board, entry::Entry, picker::Hint, search::INFINITY,
    singular::Verdict, table::Slot,
};

/// Near the fifty-move limit the table's scores no longer hold.
const TABLE_CLOCK_LIMIT: u8 = 90;

#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    pub principal: bool,
    /// It is expected to cut off.
    pub cut_node: bool,
    pub in_check: bool,
    /// A mate may be near, which no evaluation sees.
    pub cornered: bool,
    /// The move that led here; no hint after a null move.
    pub previous: Hint,
    pub evaluation: i32,
    /// The evaluations one and two plies up.
    pub earlier: [i32; 2],
    pub improving: bool,
    pub best: i32,
    /// The best move, and until there is one the table's.
    pub hint: Hint,
    /// Legal moves searched.
    pub moves: i32,
    pub raised_alpha: bool,
    /// The last move to raise it captures or promotes.
    pub best_is_noisy: bool,
    /// The table's, if it has one.
    pub entry: Entry,
    /// That entry says that the node falls short of beta.
    pub doubted: bool,
    /// The node only tries whether the table's move is singular.
    pub trial: bool,
    /// What that trial found, when the node is entered again.
    pub verdict: Option<Verdict>,
    /// Until the table is probed, the parent's.
    pub slot: Slot,
}

impl Node {
    pub fn root(board: &Board, depth: i32, alpha: i32, beta: i32, hint: Hint) -> Self {
        let (principal, in_check, earlier) = (true, in_check(board), [-INFINITY; 2]);
        Self {
            depth,
            alpha,
            beta,
            principal,
            in_check,
            hint,
            earlier,
            slot: Slot::ROOT,
            ..Self::default()
        }
    }

    pub fn child(&self, previous: Hint, in_check: bool, depth: i32, window: Window) -> Self {
        let (alpha, beta) = match window {
            Window::Full => (-self.beta, -self.alpha),
            Window::Scout => (-self.alpha - 1, -self.alpha),
        };
        Self {
            ply: self.ply + 1,
            depth,
            alpha,
            beta,
            principal: self.principal && window == Window::Full,
            cut_node: if self.principal { window == Window::Scout } else { !self.cut_node },
            in_check,
            previous,
            earlier: [self.evaluation, self.earlier[0]],
            slot: self.slot,
            ..Self::default()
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Window {
    Full,
    Scout,
}
