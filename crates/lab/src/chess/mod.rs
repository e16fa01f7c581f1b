//! The lab's chess jobs.

mod adjudication;
pub mod evolve;
mod limit;
pub mod matches;
mod openings;
mod player;
mod referee;
pub mod selfplay;
mod setup;

pub(crate) use limit::Timer;
pub use limit::{Limit, TimeControl};
pub use openings::Openings;
pub use player::{Engine, Protocol};
pub use setup::Setup;
