//! Counts the nodes and cycles of all searches together, and says when a limit is reached.

use super::registers::Registers;

/// About what a node takes the gateware with one search.
pub const CYCLES_PER_NODE: u64 = 11;

/// The beats of a lap. The model has no clock, and counts these alone: a real ring also stands still
/// now and then, as for a late answer of the memory.
pub const LAP_CYCLES: u64 = 8;

/// How often the model looks for a waiting request.
const POLL_NODES: u64 = 1024;

/// A limit or a waiting request ended the searches.
pub struct Stopped;

pub struct Clock {
    pub nodes: u64,
    pub cycles: u64,
    pub deepest: usize,
    /// Depth 1 always ends.
    pub may_stop: bool,
    node_limit: u64,
    soft_node_limit: u64,
    cycle_limit: u64,
}

impl Clock {
    pub fn new(registers: &Registers) -> Self {
        let unless_zero = |limit: u64| if limit == 0 { u64::MAX } else { limit };
        Self {
            nodes: 0,
            cycles: 0,
            deepest: 0,
            may_stop: false,
            node_limit: unless_zero(registers.node_limit),
            soft_node_limit: unless_zero(registers.soft_node_limit),
            cycle_limit: unless_zero(registers.cycle_limit),
        }
    }

    /// Counts a node. This is the only place where a limit or a request stops the searches.
    #[inline]
    pub fn count(&mut self, ply: usize, is_awaited: impl FnOnce() -> bool) -> Result<(), Stopped> {
        self.nodes += 1;
        self.deepest = self.deepest.max(ply);
        let due = self.nodes >= self.node_limit
            || self.cycles >= self.cycle_limit
            || self.nodes.is_multiple_of(POLL_NODES) && is_awaited();
        if due && self.may_stop { Err(Stopped) } else { Ok(()) }
    }

    pub fn is_past_soft_limit(&self) -> bool {
        self.nodes >= self.soft_node_limit
    }
}
