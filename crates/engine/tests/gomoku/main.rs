//! Gomoku on the host.

mod gomocup;
mod psq;
