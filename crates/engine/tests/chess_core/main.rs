//! The chess core's gateware against its model, and both against the rules library.
#![cfg(feature = "sim")]

mod chess960;
mod commands;
mod lockstep;
mod memory;
mod pair;
mod ragged;
mod ring;
mod rules;
mod search;
mod soak;
