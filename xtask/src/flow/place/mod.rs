//! Places a packed design on the ECP5, for short paths and for wire that the router has room for.
//!
//! nextpnr's placers leave the chess core so congested that routing may never end. Ours spreads the
//! cells roughly, gives each a legal site, and anneals the result.

mod anneal;
mod blocks;
mod chip;
mod congestion;
mod field;
mod grid;
mod groups;
mod packed;
mod placement;
mod spread;
#[cfg(test)]
mod tests;
mod timing;
mod wiring;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use fastrand::Rng;
use packed::Packed;
use placement::Placement;
use serde_json::Value;
use timing::Timing;
use wiring::Wiring;

/// How a placement stands.
pub struct Estimate {
    pub wire_tiles: f32,
    /// The least ratio of a clock's speed to its goal.
    pub speed: f32,
}

/// Gives every LUT, flip-flop, RAM and multiplier its site. `goals` are in MHz, by clock net.
pub fn run(
    module: &mut Value,
    goals: &BTreeMap<String, f64>,
    seed: u64,
    mut progress: impl FnMut(&str, Estimate),
) -> Result<()> {
    let numbered =
        |(net, &mhz): (&String, &f64)| Some((module["netnames"][net]["bits"][0].as_u64()?, mhz));
    let packed = Packed::read(module);
    let mut timing = Timing::new(&packed, &goals.iter().filter_map(numbered).collect())?;
    let groups = groups::find(&packed)?;
    let mut random = Rng::with_seed(seed);

    let homes =
        spread::run(&packed, &groups, &mut timing, &mut random, |now| progress("spreading", now))?;
    let placement = Placement::near(&homes, &packed, &groups, &mut random)
        .context("the design does not fit")?;
    // Afresh: the prices that the rough placement set do not fit the legal one.
    let wiring = Wiring::new(&packed);
    let slots =
        anneal::run(&groups, placement, wiring, timing, random, |now| progress("annealing", now));

    let mut sites = Vec::new();
    for (group, slot) in groups.iter().zip(slots) {
        for member in &group.members {
            let name = packed.cells[member.cell as usize].name.to_owned();
            sites.push((name, member.kind.site_name(slot.shifted(member.offset))));
        }
    }
    for (name, site) in sites {
        module["cells"][name]["attributes"]["BEL"] = site.into();
    }
    Ok(())
}
