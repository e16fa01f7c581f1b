//! Gomoku matches, self-play, training and evolution.

mod evolve;
mod external;
mod matches;
mod openings;
mod record;
mod referee;
pub mod selfplay;
mod setup;
pub mod train;

pub use evolve::{evolve, evolve_in, genes};
pub use matches::{Conditions, run_match, run_match_in};
pub use openings::Openings;
pub use setup::Setup;
