//! Places a design on an ECP5, for short paths and for wire that the router has room for.
//!
//! nextpnr packs the design, this library chooses the sites, and nextpnr routes. The cells are
//! spread roughly, each is given a legal site, and the result is annealed.
//!
//! ```no_run
//! use std::fs;
//!
//! use cellmate_placer::{Database, Design};
//!
//! // First: nextpnr-ecp5 --85k --json soc.json --lpf soc.lpf --no-tmdriv --pack-only \
//! //            --write packed.json --log packing.log
//! let mut design = Design::read("packed.json".as_ref(), &fs::read_to_string("packing.log")?)?;
//! let database = Database::beside("/usr/bin/nextpnr-ecp5".as_ref())?;
//! design.place(&database, 1, |stage, estimate| eprintln!("{stage}: {estimate}"))?;
//! design.write("placed.json".as_ref(), "clocks.sdc".as_ref())?;
//! // Then: nextpnr-ecp5 --85k --json placed.json --sdc clocks.sdc --textcfg soc.config
//! # anyhow::Ok(())
//! ```

mod anneal;
mod blocks;
mod bounds;
mod chip;
mod clocks;
mod congestion;
mod database;
mod design;
mod estimate;
mod field;
mod fullness;
mod grid;
mod groups;
mod limits;
mod packed;
mod placement;
mod spread;
mod stages;
#[cfg(test)]
mod tests;
mod timing;
mod wide;
mod wiring;

pub use database::Database;
pub use design::{Design, PACKING_FLAGS};
pub use estimate::Estimate;
