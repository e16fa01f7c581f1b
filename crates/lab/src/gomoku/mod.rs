//! Gomoku matches and evolution.

mod evolve;
mod external;
mod matches;
mod openings;
mod referee;
mod setup;

pub use evolve::{evolve, evolve_in, genes};
pub use matches::{Conditions, run_match, run_match_in};
pub use openings::Openings;
pub use setup::Setup;
