//! Reaches a core of any game: in the simulator, in the model, or on a board.
//!
//! A [`Backend`] is the user's choice, a [`Transport`] carries messages, and a [`Link`] pairs
//! requests with their responses.

mod direct;
mod link;
mod threaded;

use std::{fmt, path::PathBuf, str::FromStr};

use cellmate_link::{Core, Game};

pub use direct::Direct;
pub use link::Link;
pub(crate) use link::limit_value;
pub use threaded::Threaded;

pub use crate::transport::{LinkError, Transport};

/// What answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backend {
    /// The gateware under Verilator.
    Sim,
    /// The gateware's twin in Rust.
    Model,
    /// A board on this serial port.
    Port(PathBuf),
}

/// Makes a game's two cores that run in this process.
pub struct Twins {
    /// The core to ask a board for.
    pub game: Game,
    /// `None` in a build without the simulator.
    pub sim: Option<fn() -> Box<dyn Core + Send>>,
    pub model: fn() -> Box<dyn Core + Send>,
}

impl Backend {
    /// What plays, for a message.
    pub fn description(&self) -> &'static str {
        match self {
            Self::Sim => "the gateware under Verilator",
            Self::Model => "the gateware's twin in software",
            Self::Port(_) => "a board on a serial port",
        }
    }

    /// Starts the core, or opens its port.
    pub fn connect(&self, twins: &Twins) -> Result<Link, LinkError> {
        match self {
            Self::Sim => {
                Ok(Link::new(Threaded::spawn(twins.sim.ok_or(LinkError::NoSimulator)?())?))
            }
            Self::Model => Ok(Link::new(Threaded::spawn((twins.model)())?)),
            Self::Port(path) => Ok(Link::new(crate::serial::open(path, twins.game)?)),
        }
    }
}

impl Default for Backend {
    /// The simulator, or the model in a build without it.
    fn default() -> Self {
        if cfg!(feature = "sim") { Self::Sim } else { Self::Model }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sim => f.write_str("sim"),
            Self::Model => f.write_str("model"),
            Self::Port(path) => path.display().fmt(f),
        }
    }
}

/// Text that names no backend.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no backend: use sim, model, or a serial port's path such as /dev/ttyUSB0")]
pub struct ParseBackendError(String);

impl FromStr for Backend {
    type Err = ParseBackendError;

    fn from_str(text: &str) -> Result<Self, ParseBackendError> {
        let lower = text.trim().to_ascii_lowercase();
        let windows_port = lower.strip_prefix("com").is_some_and(|n| n.parse::<u8>().is_ok());
        match lower.as_str() {
            "sim" => Ok(Self::Sim),
            "model" => Ok(Self::Model),
            _ if windows_port || text.contains(['/', '\\']) => Ok(Self::Port(text.trim().into())),
            _ => Err(ParseBackendError(cellmate_formats::excerpt(text))),
        }
    }
}
