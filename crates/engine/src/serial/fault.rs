//! What can go wrong between a host and a board.

use std::io;

use cellmate_link::{Game, frame::FRAME_VERSION};

use crate::transport::LinkError;

/// Each message gives the cause, and what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("there is no such port: is the board plugged in? `cellmate doctor` lists the ports")]
    NoPort,
    #[error("this is not a serial port; `cellmate doctor` lists the ports")]
    NotAPort,
    #[error(
        "permission denied: join the group that owns the port (on Debian, \
         `sudo usermod -aG dialout $USER`), then log in again"
    )]
    Denied,
    #[error("another program is using the port")]
    Busy,
    #[error("the port failed ({0}): was the cable pulled?")]
    Io(#[from] io::Error),
    #[error("the board does not answer: check its cable and power, and that Cellmate is loaded")]
    NoAnswer,
    #[error("what answers is not Cellmate: load its bitstream, or choose another port")]
    Stranger,
    #[error("the port only echoes what it is sent: is transmit wired to receive?")]
    Echo,
    #[error(
        "the board speaks version {0} of the serial protocol and this program version \
         {FRAME_VERSION}: build both from the same release"
    )]
    Version(u8),
    #[error("the board's bitstream has no {} core", .0.name())]
    NoCore(Game),
    #[error("the line damages the same frame every time: try another cable or adapter")]
    TooDamaged,
    #[error("the board was reset")]
    Reset,
}

#[derive(Debug, thiserror::Error)]
#[error("{line}: {fault}")]
struct Located {
    line: String,
    fault: Fault,
}

impl Fault {
    pub(super) fn on(self, line: String) -> LinkError {
        LinkError::Transport(Box::new(Located { line, fault: self }))
    }
}
