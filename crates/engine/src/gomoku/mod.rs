//! Gomoku on any backend, and the Gomocup protocol.
