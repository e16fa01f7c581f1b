//! Plays chess through a core, whichever backend it runs on.
//!
//! ```
//! use cellmate_engine::{backend::Backend, chess::{Driver, Game, Limits}};
//!
//! let mut game = Game::default();
//! for text in ["f3", "e5", "g4"] {
//!     game.play(game.parse_move(text)?);
//! }
//! let found = Driver::open(&Backend::Model)?.search(&game, &Limits::depth(4))?;
//! assert_eq!(found.lines[0].to_string(), "d8h4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bench;
pub mod convert;
mod driver;
mod file;
mod found;
mod game;
mod limits;
mod mirror;
mod network;
mod perft;
pub mod rating;
mod search;
mod settings;

use cellmate_link::{
    Refusal,
    chess::{Command, Knob, Reply},
};

pub use driver::Driver;
pub use file::FileError;
pub use found::{Control, Found, Line, Watcher};
pub use game::Game;
pub use limits::Limits;
pub use network::load_network;
pub use settings::{OutOfRange, SETTINGS_VERSION, Settings, SettingsError};

use crate::backend::LinkError;

/// What to tell the owner of a board whose [`Build`](cellmate_link::chess::Build) says so.
pub const MEMORY_FAILED: &str =
    "the board's SDRAM failed its test, so it plays less well, from the small table on the chip";

/// Why the driver could not do as it was asked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("{}", refused(*.command, *.refusal))]
    Refused { command: Command, refusal: Refusal },
    #[error("the core answered {command:?} with {reply:?}")]
    Unexpected { command: Command, reply: Option<Reply> },
    /// Another user of the core's port, such as the console, has changed its game.
    #[error("the core holds another position than the one it was sent")]
    OutOfStep,
    #[error("the core chose {0}, which cannot be played here")]
    IllegalMove(cellmate_link::chess::Move),
    #[error("the core is too old for Chess960: load a newer bitstream")]
    Chess960,
    #[error("a core on the caller's thread cannot be limited by wall time")]
    NotInterruptible,
    #[error(
        "the network, {network} neurons wide, does not fit this core, which is built for {core}"
    )]
    NetworkWidth { network: usize, core: u16 },
}

fn refused(command: Command, refusal: Refusal) -> String {
    if let Command::WriteRegister { address, value } = command
        && let Some(knob) = Knob::at(address).filter(|knob| value <= knob.max_value().into())
    {
        let (name, default) = (knob.name(), knob.default_value());
        return format!(
            "the core is too old for {name}: load a newer bitstream, or leave it at {default}"
        );
    }
    format!("the core refused {command:?}: {refusal}")
}
