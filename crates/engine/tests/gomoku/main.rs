//! Gomoku on the host.

mod gomocup;
mod managers;
mod psq;
