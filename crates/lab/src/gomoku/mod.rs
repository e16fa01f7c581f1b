//! Gomoku matches and tuning.
