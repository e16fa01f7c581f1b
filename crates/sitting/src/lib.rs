//! A sitting at the simulated console, whether in a window or in a web page: the player's inputs,
//! the records of the games, and the settings. It serves those two, and is no stable interface.

pub mod live;
pub mod record;
pub mod settings;
