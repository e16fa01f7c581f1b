//! Follows a game of chess from sensors that tell only whether a square is occupied.
//!
//! ```
//! use cellmate_tracker::{Look, START, Tracker};
//! use shakmaty::Square;
//!
//! let mut tracker = Tracker::default();
//! tracker.sense(0, START);
//! tracker.sense(1500, START.without(Square::E2));
//! assert_eq!(tracker.lights()[Square::E4], Look::Target);
//!
//! let played = START.without(Square::E2).with(Square::E4);
//! tracker.sense(1900, played);
//! tracker.sense(3000, played);
//! assert!(tracker.game().moves().eq(["e2e4".parse()?]));
//! # Ok::<(), shakmaty::uci::ParseUciMoveError>(())
//! ```
//!
//! Whenever the occupied squares fit a line of play, that line becomes the current *reading*. A
//! hand in mid-move makes false readings, so the last move can always be changed, and only a
//! reading that has stood for a while *settles* into the game.
#![no_std]

mod contacts;
mod evidence;
mod explain;
mod game;
mod lights;
mod mode;
mod moves;
mod reading;
mod report;
mod show;
mod signal;
pub mod timing;
mod tracker;

pub use game::{Ending, Game, MAX_PLIES};
pub use lights::{Lights, Look};
pub use mode::Mode;
pub use report::{Report, State};
use shakmaty::{Bitboard, Board};
pub use tracker::{Orientation, Refusal, Tracker};

/// The squares that are occupied at the start of a game.
pub const START: Bitboard = Board::new().occupied();
