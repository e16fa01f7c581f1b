//! Matches, self-play, training and evolution.
//!
//! [`job`], [`contest`], [`evolution`] and [`process`] know no game; the other modules put them to
//! work on one.

pub mod chess;
pub mod contest;
mod error;
pub mod evolution;
pub mod gomoku;
pub mod job;
pub mod process;
mod selfplay;
pub mod train;

pub use error::{Error, Result};
