//! The chess core's twin: the same replies to the same requests, down to the node count.
//!
//! Each module has the name of its twin in hw/chess, so that the two read side by side. Only `shared`
//! has none: in the gateware the searches share by wires.
//!
//! ```
//! use cellmate_link::chess::{Command, Reply};
//! use cellmate_model::chess::ChessModel;
//!
//! let mut model = ChessModel::default();
//! assert_eq!(model.ask(Command::Perft { depth: 3 }), [Reply::Value(8902)]);
//! ```

mod attack_array;
mod board;
mod castling;
mod child_depth;
mod clock;
mod commands;
mod correction;
mod deepening;
mod deferral;
mod early_exit;
mod endgame;
mod evaluator;
mod keys;
mod lines;
mod network;
mod node;
mod ordering;
mod picker;
mod planes;
mod positions;
mod pruning;
mod registers;
mod ring;
mod search;
mod shared;
mod singular;
mod skill;
mod table;
mod table_memory;

pub use board::key;
pub use child_depth::LOG_TABLE;
pub use clock::CYCLES_PER_NODE;
pub use commands::{ChessModel, ask};
pub use endgame::{Army, draw_shift};
pub use evaluator::middle_share;
pub use keys::{BLACK_KEY, row_key, row_key_extension};
pub use network::{Network, NetworkError, Tapered, weights::Weights};
pub use pruning::VICTIM_VALUES;
pub use shared::Visit;
pub use skill::{FINISHING_DEPTH, LEVELS, Level, SKILL_LEVELS, SkillLevel, WINNING_SCORE};

#[test]
fn every_module_has_the_name_of_one_in_the_gateware() {
    let gateware = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../hw/chess"));
    let declared = |line: &'static str| line.strip_prefix("mod ")?.strip_suffix(';');
    let has_twin = |name: &&str| {
        ["", "_pkg"].iter().any(|kind| gateware.join(format!("cm_{name}{kind}.sv")).exists())
    };
    let modules = include_str!("mod.rs").lines().filter_map(declared);
    assert_eq!(Vec::from_iter(modules.filter(|name| !has_twin(name))), ["shared"]);
}
