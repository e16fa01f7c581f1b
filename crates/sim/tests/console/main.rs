//! The console, worked through its PS/2 pins and judged by its pixels and by its cores' logs.
#![cfg(feature = "bench-console")]

mod chess;
mod chess960;
mod clocks;
mod computer;
mod gomoku;
mod keyboard;
mod menus;
mod mouse;
mod noise;
mod panel;
mod review;
mod rig;
mod screen;
mod set_up;
mod video;
