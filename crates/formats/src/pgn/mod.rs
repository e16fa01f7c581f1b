//! Portable Game Notation, with tags, comments and variations kept.
//!
//! ```
//! use cellmate_formats::{pgn, text::Lines};
//!
//! let text = "[White \"Ada\"]\n\ne2e4 {best by test} (1. d4!?) 1... e5 1-0";
//! let mut games = pgn::Reader::new(Lines::new("club.pgn", text.as_bytes()));
//! let game = games.next().unwrap().unwrap().game;
//! assert_eq!(game.tag("White"), Some("Ada"));
//! assert!(game.to_string().ends_with("1. e4 { best by test } ( 1. d4 $5 ) 1... e5 1-0\n\n"));
//! ```
//!
//! The parser is our own because a reader that passes over what it does not know, as the common
//! libraries do, cannot promise that nothing is lost.

mod builder;
mod draft;
mod game;
mod lexer;
mod reader;
mod words;
mod writer;

pub use game::{Game, Ply, Variation};
pub(crate) use lexer::is_tag_line;
pub use reader::{Entry, Reader, open};

/// The longest main line.
pub const MAX_PLIES: usize = 20_000;

/// The deepest nesting of variations.
pub const MAX_VARIATION_DEPTH: usize = 200;

/// The longest text of one game.
pub const MAX_GAME_BYTES: usize = 4 << 20;
