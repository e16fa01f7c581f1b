//! What carries a core's messages, be it a thread or a cable.

use std::time::Duration;

use cellmate_link::{Game, Request, Response};

/// Why a core cannot be reached.
#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("this build has no simulator: choose the backend `model` or a serial port")]
    NoSimulator,
    #[error("the core gave no answer for {:.1} s", .0.as_secs_f32())]
    Silent(Duration),
    /// The core has lost its state and every open request, but the transport works again.
    #[error("the board was reset")]
    Reset,
    #[error("the core's thread has ended")]
    Ended,
    #[error("the core does not play {}", .0.name())]
    WrongGame(Game),
    /// A fault of the transport's own, such as a pulled cable.
    #[error("{0}")]
    Transport(Box<dyn std::error::Error + Send + Sync>),
}

/// Carries requests to a core and its responses back, each exactly once and in order.
pub trait Transport: Send {
    /// Queues requests behind those already sent, without waiting for the core.
    fn send(&mut self, requests: &[Request]) -> Result<(), LinkError>;

    /// The next response, or `None` when none came in time. While a request is open the host keeps
    /// calling this, with timeouts of a few milliseconds, so retries can be driven from here.
    fn receive(&mut self, timeout: Duration) -> Result<Option<Response>, LinkError>;

    /// How long a request that takes the core no time may go unanswered.
    fn patience(&self) -> Duration {
        Duration::from_secs(5)
    }

    /// Whether a request sent later can end a running one.
    fn interruptible(&self) -> bool {
        true
    }
}
