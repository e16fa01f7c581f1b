//! What a search is asked for.

use std::time::Duration;

use shakmaty::Move;

use crate::time::Budget;

/// A search ends at the first limit that it reaches, but always finishes depth 1. With none it
/// runs to the deepest iteration, or until its watcher stops it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u8>,
    /// The search stops on entering this node.
    pub nodes: Option<u64>,
    /// No iteration starts after this many nodes.
    pub soft_nodes: Option<u64>,
    /// The search stops after this many of the core's cycles, for each line and iteration when
    /// there are several lines.
    pub cycles: Option<u64>,
    /// Wall time.
    pub time: Option<Budget>,
    /// The search stops when it has found a mate in this many moves or fewer. If it ends without
    /// one, every line of that length is tried, with pruning off.
    pub mate: Option<u16>,
    /// The root moves to choose from; all when empty.
    pub root_moves: Vec<Move>,
    /// How many of the best moves get a line of their own; one when zero.
    pub lines: usize,
}

impl Limits {
    pub fn depth(depth: u8) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    pub fn time(budget: Budget) -> Self {
        Self { time: Some(budget), ..Self::default() }
    }

    /// The nodes that a board of this speed searches within the budget.
    pub fn board_time(budget: Budget, nodes_per_second: f64) -> Self {
        let nodes = |time: Duration| Some((time.as_secs_f64() * nodes_per_second) as u64);
        Self { nodes: nodes(budget.hard), soft_nodes: nodes(budget.soft), ..Self::default() }
    }
}
