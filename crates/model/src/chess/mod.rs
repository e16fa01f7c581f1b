//! The chess core's twin: the same replies to the same requests, down to the node count.
//!
//! Its modules have the names of the gateware's, so that the two read side by side.
//!
//! ```
//! use cellmate_link::chess::{Command, Reply};
//! use cellmate_model::chess::ChessModel;
//!
//! let mut model = ChessModel::default();
//! assert_eq!(model.ask(Command::Perft { depth: 3 }), [Reply::Value(8902)]);
//! ```

mod attacks;
mod board;
mod castling;
mod commands;
mod correction;
mod deepening;
mod endgame;
mod entry;
mod evaluator;
mod game;
mod keys;
mod network;
mod network_file;
mod node;
mod ordering;
mod picker;
mod planes;
mod pruning;
mod registers;
mod search;
mod singular;
mod skill;
mod sliders;
mod table;
mod table_memory;
mod weights;

pub use commands::{ChessModel, ask};
pub use deepening::CYCLES_PER_NODE;
pub use endgame::{Army, draw_shift};
pub use evaluator::middle_share;
pub use keys::{BLACK_KEY, key, row_key, row_key_extension};
pub use network::{Network, Tapered};
pub use network_file::NetworkError;
pub use pruning::{LOG_TABLE, VICTIM_VALUES};
pub use search::Visit;
pub use skill::{FINISHING_DEPTH, LEVELS, Level, SKILL_LEVELS, SkillLevel, WINNING_SCORE};
pub use weights::Weights;
