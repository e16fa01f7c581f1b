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
mod child_depth;
mod clock;
mod commands;
mod correction;
mod deepening;
mod deferral;
mod early_exit;
mod endgame;
mod entry;
mod evaluator;
mod game;
mod keys;
mod lines;
mod network;
mod network_file;
mod node;
mod ordering;
mod picker;
mod planes;
mod pruning;
mod registers;
mod ring;
mod search;
mod shared;
mod singular;
mod skill;
mod sliders;
mod table;
mod table_memory;
mod weights;

pub use child_depth::LOG_TABLE;
pub use clock::CYCLES_PER_NODE;
pub use commands::{ChessModel, ask};
pub use endgame::{Army, draw_shift};
pub use evaluator::middle_share;
pub use keys::{BLACK_KEY, key, row_key, row_key_extension};
pub use network::{Network, Tapered};
pub use network_file::NetworkError;
pub use pruning::VICTIM_VALUES;
pub use shared::Visit;
pub use skill::{FINISHING_DEPTH, LEVELS, Level, SKILL_LEVELS, SkillLevel, WINNING_SCORE};
pub use weights::Weights;
