//! The Gomoku core, held in lockstep with its model.

mod commands;
mod easy;
mod lockstep;
mod search;
mod wins;
