//! Readers and writers of users' files: text, FEN, EPD, PGN and SVG, and the [`store`] that
//! every command writes through.
//!
//! Readers stream. Each yields a record with its warnings, or a [`Problem`], and then goes on.
//!
//! ```
//! use cellmate_formats::{pgn, text::Lines};
//!
//! let mut games = pgn::Reader::new(Lines::new("club.pgn", "1. e4 e5 2. Ke3 *".as_bytes()));
//! let problem = games.next().unwrap().unwrap_err();
//! assert_eq!(problem.to_string(), "club.pgn:1: game 1: Ke3 is illegal at move 2");
//! ```

pub mod atomic;
mod castling;
pub mod chess960;
mod dialect;
pub mod epd;
pub mod fen;
mod language;
pub mod notation;
pub mod pgn;
mod problem;
mod settings;
pub mod store;
pub mod svg;
pub mod text;

pub use dialect::{Dialect, Encoding};
pub use language::Language;
pub use problem::{Problem, excerpt};
