//! A node of a search, how a child's follows from it, and alpha-beta between the two.

use cellmate_link::chess::{STACK_PLIES, Score};

use super::{attack_array::in_check, board::Board, picker::Hint, table::Slot, table::entry::Entry};

pub const PLIES: usize = STACK_PLIES as usize;
pub const INFINITY: i32 = 16383;
pub const MATE_BOUND: i32 = Score::MATE_BOUND as i32;

/// What a trial found: see `singular`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No other move reached the bar, so the table's is searched a ply deeper.
    Singular,
    Ordinary,
}

/// How a node's current move is being searched.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attempt {
    pub history: i32,
    pub depth: i32,
    pub passed: bool,
    pub reduced: bool,
    pub scouted: bool,
    /// No move is left after this one, or none that escapes pruning. A new alpha may prune more.
    pub last: bool,
    /// The child was a trial, and is entered again with this.
    pub verdict: Option<Verdict>,
}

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
    /// The best line from here ends before this ply.
    pub line_end: usize,
    /// The table's, if it has one.
    pub entry: Entry,
    /// That entry says that the node falls short of beta.
    pub doubted: bool,
    /// The node only tries whether the table's move is singular.
    pub trial: bool,
    /// That trial's bar is at or above the node's own beta.
    pub may_cut: bool,
    /// What the trial found, when the node is entered again.
    pub verdict: Option<Verdict>,
    /// Until the table is probed, the parent's.
    pub slot: Slot,
    pub attempt: Attempt,
}

/// The root's depth and window.
#[derive(Clone, Copy)]
pub struct Root {
    pub depth: u8,
    pub alpha: i32,
    pub beta: i32,
    pub hint: Hint,
}

/// What a node that has ended tells its parent.
#[derive(Clone, Copy)]
pub struct Return {
    /// As the parent sees it.
    pub score: i32,
    pub verdict: Option<Verdict>,
    pub line_end: usize,
}

/// What comes of that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    /// The same child comes again: deeper, in a wider window, or after its trial.
    Retries,
    Passed,
    FallsShort,
    RaisesAlpha,
}

impl Node {
    pub fn root(board: &Board, Root { depth, alpha, beta, hint }: Root) -> Self {
        Self {
            depth: depth.into(),
            alpha,
            beta,
            principal: true,
            in_check: in_check(board),
            hint,
            earlier: [-INFINITY; 2],
            slot: Slot::ROOT,
            ..Self::default()
        }
    }

    /// The child of the current attempt.
    #[inline]
    pub fn child(&self, previous: Hint, in_check: bool) -> Self {
        let Attempt { depth, reduced, scouted, verdict, .. } = self.attempt;
        Self {
            ply: self.ply + 1,
            depth,
            alpha: if scouted { -self.alpha - 1 } else { -self.beta },
            beta: -self.alpha,
            principal: self.principal && !scouted,
            cut_node: reduced || if self.principal { scouted } else { !self.cut_node },
            in_check,
            previous,
            earlier: [self.evaluation, self.earlier[0]],
            line_end: self.ply + 1,
            verdict,
            slot: self.slot,
            ..Self::default()
        }
    }

    /// Takes in the result of the current attempt, whose move has this hint.
    #[inline]
    pub fn weigh(&mut self, returned: Return, hint: Hint, quiet: bool) -> Weight {
        let (score, attempt) = (returned.score, &mut self.attempt);
        let above_alpha = score > self.alpha;
        attempt.verdict = returned.verdict;
        if attempt.verdict.is_some() {
            return Weight::Retries;
        } else if above_alpha && (attempt.reduced || self.principal && attempt.scouted) {
            (attempt.scouted, attempt.reduced) = (attempt.reduced, false);
            return Weight::Retries;
        } else if attempt.passed {
            if score >= self.beta {
                self.best = if score >= MATE_BOUND { self.beta } else { score };
            }
            return Weight::Passed;
        }
        self.moves += 1;
        self.best = self.best.max(score);
        if !above_alpha {
            return Weight::FallsShort;
        }
        (self.alpha, self.hint) = (score, hint);
        (self.raised_alpha, self.best_is_noisy) = (true, !quiet);
        if self.principal {
            self.line_end = returned.line_end;
        }
        Weight::RaisesAlpha
    }

    /// What a node with no more moves to search returns.
    pub fn final_score(&self) -> i32 {
        match self.best {
            _ if self.trial => self.beta,
            best if best != -INFINITY => best,
            _ if self.in_check => self.ply as i32 - i32::from(Score::MATE),
            _ => 0,
        }
    }

    /// Whether its moves were searched, so that the tables can learn from it.
    pub fn was_searched(&self) -> bool {
        self.depth > 0 && self.best != -INFINITY && !self.trial && !self.attempt.passed
    }
}
