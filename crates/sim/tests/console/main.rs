//! The console, worked through its PS/2 pins and judged by its pixels and by its cores' logs.
#![cfg(feature = "bench-console")]

mod chess;
mod computer;
mod gomoku;
mod menus;
mod mouse;
mod noise;
mod rig;
mod screen;
mod video;
