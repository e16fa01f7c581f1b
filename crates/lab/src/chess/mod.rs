//! The lab's chess jobs.

mod adjudication;
pub mod evolve;
pub mod hindsight;
pub mod matches;
mod openings;
mod player;
mod referee;
pub mod selfplay;
mod setup;

pub use openings::Openings;
pub use player::{Engine, Protocol};
pub use setup::Setup;
