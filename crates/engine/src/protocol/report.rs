//! What the worker tells the protocols.

use shakmaty::Move;

use super::options::Name;
use crate::{chess::Found, wdl::Chances};

pub enum Report {
    Note(String),
    /// What has come of an option's value. It can wait, and a later one outdates it.
    Remark(Name, String),
    Fault(String),
    Ready,
    Progress(Progress),
    /// A long search has begun on this move, the so-manyth of its iteration.
    RootMove(Move, u16),
    /// There is no legal move to search.
    Over {
        mated: bool,
    },
    /// The end of a search: the move, and the reply that it expects.
    Chosen {
        best: Option<Move>,
        reply: Option<Move>,
    },
    /// The lines that start with one move of a perft.
    Branch(Move, u64),
    /// The end of a perft, with its total unless it was cut short.
    Counted(Option<u64>),
}

pub struct Progress {
    pub found: Found,
    /// One for each line.
    pub chances: Vec<Chances>,
    /// The positions looked up in endgame tables.
    pub table_hits: u64,
    /// In thousandths, if the core tells.
    pub hash_full: Option<u16>,
}
