//! Iterative-deepening alpha-beta, with the steps of cm_gomoku_search in the same order.

use cellmate_link::gomoku::{Cell, Choice, STACK_PLIES, Score};

use super::{
    Field, Parameters, Threat,
    field::{Filter, Rank},
    network::Network,
    table::{Entry, Table},
};

/// Depths are in quarter plies.
const PLY: i16 = 4;
const WIN: i16 = Score::WIN;
const WIN_BOUND: i16 = Score::WIN_BOUND;

/// A shallower node loses nothing for lack of a hint.
const UNHINTED_DEPTH: i16 = 3 * PLY;

/// The count of a node's moves stops here.
const MAX_TRIED: i16 = 63;

/// How often a search looks for a waiting request.
const POLL_NODES: u64 = 256;

/// The world outside a search.
pub trait Watcher {
    fn report(&mut self, choice: Choice);
    fn wants_stop(&mut self) -> bool;
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub depth: u8,
    pub nodes: u64,
    pub soft_nodes: u64,
}

struct Stopped;

type Searched = Result<i16, Stopped>;

/// A node's arguments.
#[derive(Clone, Copy)]
struct Node {
    ply: u8,
    mover: usize,
    depth: i16,
    alpha: i16,
    beta: i16,
}

impl Node {
    /// The node after a move, for a window as this node sees it.
    fn child(self, depth: i16, alpha: i16, beta: i16) -> Self {
        Self { ply: self.ply + 1, mover: self.mover ^ 1, depth, alpha: -beta, beta: -alpha }
    }
}

pub struct Search<'a> {
    field: &'a mut Field,
    table: &'a mut Table,
    parameters: &'a Parameters,
    network: Network,
    watcher: &'a mut dyn Watcher,
    limits: Limits,
    seed: u32,
    choice: Choice,
    root_moves: i16,
}

impl Parameters {
    /// The quarter plies that a move loses when `tried` moves came before it.
    pub fn late_move_reduction(&self, plies: u8, tried: u8) -> u8 {
        // Quarters of log2, straight between the powers of two.
        let log = |n: u32| 4 * n.ilog2() + ((4 * n) >> n.ilog2()) - 4;
        let product = log(u32::from(plies).max(1)) * log(u32::from(tried) + 1);
        ((product * self.reduction[0] as u32) >> 8).min(31) as u8
    }

    /// The quarter plies that any move but the first loses for its priority.
    pub fn priority_reduction(&self, priority: u8) -> u8 {
        let [enough, slope] = self.policy_reduction;
        let lacking = (enough - i16::from(priority)).max(0);
        (self.reduction_base[0] + lacking * slope / 16).min(31) as u8
    }
}

impl<'a> Search<'a> {
    pub fn new(
        field: &'a mut Field,
        table: &'a mut Table,
        parameters: &'a Parameters,
        watcher: &'a mut dyn Watcher,
        limits: Limits,
        seed: u32,
    ) -> Self {
        let choice = Choice { cell: Cell::NONE, ..Choice::default() };
        let network = Network::of(parameters);
        Self { field, table, parameters, network, watcher, limits, seed, choice, root_moves: 0 }
    }

    /// The choice has no cell when no cell has a pattern. The mover must have no five to make.
    pub fn run(mut self, mover: usize) -> Choice {
        self.table.grow_older();
        for depth in 1..=self.limits.depth {
            let root =
                Node { ply: 0, mover, depth: PLY * i16::from(depth), alpha: -WIN, beta: WIN };
            let Ok(score) = self.node(root) else { break };
            if self.root_moves == 0 {
                break;
            }
            self.choice.depth = depth;
            self.watcher.report(self.choice);
            let decided = self.root_moves == 1 || score.abs() >= WIN_BOUND;
            if decided || self.choice.nodes >= self.limits.soft_nodes {
                break;
            }
        }
        self.choice
    }

    fn node(&mut self, node: Node) -> Searched {
        let Node { ply, mover, depth, alpha, beta } = node;
        self.choice.nodes += 1;
        let own = |threat| self.field.count(mover, threat);
        let other = |threat| self.field.count(mover ^ 1, threat);
        let forced = other(Threat::Five) != 0;
        let threatened = other(Threat::Open) != 0;
        let filter = match (forced, threatened) {
            (true, _) => Filter::Block,
            (_, true) => Filter::Defence,
            _ => Filter::Any,
        };
        if ply == 0 {
            return self.moves(node, filter, None);
        }
        let nodes = self.choice.nodes;
        if nodes >= self.limits.nodes
            || nodes.is_multiple_of(POLL_NODES) && self.watcher.wants_stop()
        {
            return Err(Stopped);
        }

        // Threats that decide the game.
        let win_in = |plies: i16| WIN - i16::from(ply) - plies;
        if own(Threat::Five) != 0 {
            return Ok(win_in(1));
        }
        if other(Threat::Five) > 1 {
            return Ok(-win_in(2));
        }
        if !forced && own(Threat::Open) != 0 {
            return Ok(win_in(3));
        }
        if own(Threat::Fork) != 0 && other(Threat::Four) == 0 {
            return Ok(win_in(5));
        }
        let evaluate = || self.field.evaluate_with(mover, &self.network, self.noise(mover));
        if ply == STACK_PLIES - 1 {
            return Ok(evaluate());
        }

        // Forced reply: it takes no depth.
        if forced {
            let block = self.field.pick(mover, filter, None, Rank::START);
            let block = block.expect("a cell makes five").index();
            return self.after(block, mover, |search| search.reply(node.child(depth, alpha, beta)));
        }

        // Table cut-off.
        let (entry, scout) = (self.table.probe(self.key(mover), ply), beta - alpha == 1);
        if let Some(Entry { score, depth: stored, lower, upper, .. }) = entry
            && scout
            && stored >= depth
            && if score >= beta { lower } else { upper }
        {
            return Ok(score);
        }
        let (evaluation, hint) = (evaluate(), entry.and_then(|entry| entry.best));
        if depth <= 0 {
            return self.fours(node, evaluation, hint);
        }
        if scout && beta.abs() < WIN_BOUND {
            let Parameters { futility_margin, razor_margin, margin_base, .. } = *self.parameters;
            let margin = |base: i16, per_ply: [i16; 1]| {
                i32::from(base) + i32::from(per_ply[0]) * i32::from(depth) / 4
            };
            let lead = i32::from(evaluation - beta);
            // Reverse futility.
            if !threatened && lead >= margin(margin_base[0], futility_margin) {
                return Ok(evaluation);
            }
            // Razoring.
            if -lead > margin(margin_base[1], razor_margin) {
                return self.fours(Node { depth: 0, ..node }, evaluation, hint);
            }
        }
        // Internal iterative reduction.
        let unhinted = hint.is_none() && depth >= UNHINTED_DEPTH;
        let depth = depth - if unhinted { self.parameters.unhinted_reduction[0] } else { 0 };
        self.moves(Node { depth, ..node }, filter, hint)
    }

    /// Continuous fours: a leaf keeps its evaluation unless a run of fours wins.
    fn fours(&mut self, node: Node, evaluation: i16, hint: Option<usize>) -> Searched {
        let Parameters { four_width, four_depth, .. } = self.parameters;
        if evaluation >= node.beta || node.depth <= -PLY * four_depth[0] {
            return Ok(evaluation);
        }
        let mut last = Rank::START;
        let width = four_width[usize::from(node.depth != 0)] as usize;
        for _ in 0..width.min(self.field.count(node.mover, Threat::Promising)) {
            let pick = self.field.pick(node.mover, Filter::PromisingFour, hint, last);
            let Some(rank) = pick else { break };
            last = rank;
            let child = node.child(node.depth - PLY, WIN_BOUND - 1, WIN_BOUND);
            let score = self.after(rank.index(), node.mover, |search| search.reply(child))?;
            if score >= WIN_BOUND {
                return Ok(score);
            }
        }
        Ok(evaluation)
    }

    fn moves(&mut self, node: Node, filter: Filter, hint: Option<usize>) -> Searched {
        let Node { ply, mover, depth, mut alpha, beta } = node;
        let Parameters { move_limit: [base, growth], defence_cost, .. } = *self.parameters;
        let root = ply == 0;
        let chosen = (self.choice.cell != Cell::NONE).then(|| self.field.index(self.choice.cell));
        let hint = if root { chosen } else { hint };
        let cost = if filter == Filter::Defence { defence_cost[0] } else { PLY };
        let (mut best, mut raised, mut last, mut tried) = (-WIN, None, Rank::START, 0);

        // Late-move pruning, unless every move so far loses.
        while root || best <= -WIN_BOUND || tried < base + ((growth * depth) >> 4) {
            let Some(rank) = self.field.pick(mover, filter, hint, last) else { break };
            last = rank;
            let cell = self.field.cell(rank.index());
            if self.choice.cell == Cell::NONE {
                self.choice.cell = cell;
            }

            // Late-move reductions, and principal variation search.
            let full = (depth - cost).max(0);
            let plies = (depth / PLY).min(15) as u8;
            let reduction = self.parameters.late_move_reduction(plies, tried.min(15) as u8)
                + self.parameters.priority_reduction(rank.priority() as u8);
            let reduced = (full - i16::from(reduction)).max(0);
            let score = self.after(rank.index(), mover, |search| {
                if tried == 0 {
                    return search.reply(node.child(full, alpha, beta));
                }
                let mut score = search.reply(node.child(reduced, alpha, alpha + 1))?;
                if score > alpha && reduced < full {
                    score = search.reply(node.child(full, alpha, alpha + 1))?;
                }
                if score > alpha && score < beta {
                    score = search.reply(node.child(full, alpha, beta))?;
                }
                Ok(score)
            })?;

            tried = (tried + 1).min(MAX_TRIED);
            best = best.max(score);
            if score > alpha {
                (alpha, raised) = (score, Some(rank.index()));
                if root {
                    (self.choice.cell, self.choice.score) = (cell, Score(score));
                }
            }
            if score >= beta {
                break;
            }
        }

        if root {
            self.root_moves = tried;
        }
        // With no pattern left on the board, neither side can get anywhere.
        if tried == 0 {
            return Ok(0);
        }
        let (lower, upper) = (raised.is_some(), best < beta);
        let entry = Entry { best: raised.or(hint), score: best, depth, lower, upper };
        self.table.store(self.key(mover), ply, entry);
        Ok(best)
    }

    /// A child's score as its parent sees it.
    fn reply(&mut self, child: Node) -> Searched {
        self.node(child).map(|score| -score)
    }

    /// Runs `search` with a stone on the board.
    fn after(
        &mut self,
        index: usize,
        mover: usize,
        search: impl FnOnce(&mut Self) -> Searched,
    ) -> Searched {
        self.field.place(index, mover);
        let score = search(self);
        self.field.remove_last();
        score
    }

    /// From 0 to 15. A position always gets the same, so the table's scores hold.
    fn noise(&self, mover: usize) -> i32 {
        let bytes = (self.key(mover) & self.seed).to_be_bytes();
        bytes.iter().fold(0, |noise, byte| 2 * noise + byte.count_ones() as i32 % 2)
    }

    fn key(&self, mover: usize) -> u32 {
        if mover == 0 { self.field.key() } else { !self.field.key() }
    }
}
