//! The subcommands, one module each.

pub mod analyse;
pub mod batch;
pub mod bench;
pub mod board;
pub mod book;
pub mod doctor;
mod files;
pub mod gomoku;
pub mod lab;
pub mod manual;
pub mod perft;
pub mod play;
mod rule;
pub mod sim;
pub mod solve;
mod tables;
mod threads;
mod tuning;
mod waveform;
