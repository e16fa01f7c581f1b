//! The contract between Cellmate's cores and everything that drives them.
//!
//! A core takes [`Request`]s and gives [`Response`]s, twelve bytes each. The [`chess`] module gives
//! them their meaning.
//!
//! ```
//! use cellmate_link::chess::{Command, Move};
//!
//! let e4: Move = "e2e4".parse()?;
//! let request = Command::Commit(e4).encode(7);
//! assert_eq!(Command::decode(request), Ok(Command::Commit(e4)));
//! # Ok::<(), cellmate_link::chess::ParseMoveError>(())
//! ```
#![no_std]

pub mod chess;
mod codes;
pub mod frame;
pub mod gomoku;
mod port;

pub use port::{
    CommonKind, CommonOpcode, Core, Game, Host, Identity, LINK_VERSION, MESSAGE_BYTES, Refusal,
    Request, Response,
};
