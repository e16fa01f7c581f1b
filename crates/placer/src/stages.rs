//! The stages of a placement, in order.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use fastrand::Rng;
use serde_json::Value;

use super::{
    anneal, chip::Chip, estimate::Estimate, groups, limits, packed::Packed, placement::Placement,
    spread, timing::Timing, wiring::Wiring,
};

/// Gives every LUT, flip-flop, RAM and multiplier its site. `goals` are in MHz, by clock net.
pub fn run(
    module: &mut Value,
    chip: &Chip,
    goals: &BTreeMap<u64, f64>,
    seed: u64,
    mut progress: impl FnMut(&str, Estimate),
) -> Result<()> {
    let packed = Packed::read(module);
    limits::check(&packed, chip)?;
    let groups = groups::find(&packed)?;
    let mut timing = Timing::new(&packed, goals)?;
    let mut random = Rng::with_seed(seed);

    let homes = spread::run(chip, &packed, &groups, &mut timing, &mut random, |now| {
        progress("spreading", now)
    });
    let placement = Placement::near(chip, &homes, &packed, &groups, &mut random)
        .context("the design does not fit: make it smaller, or choose a larger chip")?;
    // Afresh: the prices that the rough placement set do not fit the legal one.
    let wiring = Wiring::new(chip, &packed);
    let slots = anneal::run(chip, &groups, placement, wiring, timing, random, |now| {
        progress("annealing", now)
    });

    let mut sites = Vec::new();
    for (group, slot) in groups.iter().zip(slots) {
        for member in &group.members {
            let name = packed.cells[member.cell as usize].name.to_owned();
            sites.push((name, chip.site_name(member.kind, slot.shifted(member.offset))));
        }
    }
    for (name, site) in sites {
        module["cells"][name]["attributes"]["BEL"] = site.into();
    }
    Ok(())
}
