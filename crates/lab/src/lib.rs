//! Matches, self-play, training and evolution.

pub mod gomoku;
