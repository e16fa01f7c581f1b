//! The tracker, driven by scripted and by seeded hands.

mod actor;
mod cases;
mod games;
mod rules;
mod signals;
mod table;
