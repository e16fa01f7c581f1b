//! Gomoku matches and evolution.

mod evolve;
mod external;
mod matches;
mod openings;
mod referee;
mod setup;

pub use evolve::{evolve, genes};
pub use matches::{Conditions, run_match};
pub use openings::Openings;
pub use setup::Setup;
