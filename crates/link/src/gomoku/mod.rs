//! The Gomoku core's commands, replies and registers.
