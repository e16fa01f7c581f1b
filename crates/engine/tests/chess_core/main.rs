//! The chess core's gateware against its model, and both against the rules library.
#![cfg(feature = "sim")]

mod commands;
mod lockstep;
mod pair;
mod rules;
mod search;
