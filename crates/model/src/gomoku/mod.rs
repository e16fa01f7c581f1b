//! The Gomoku core's twin.
