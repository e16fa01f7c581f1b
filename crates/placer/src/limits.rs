//! Refuses what the placer cannot place, and says what to do about it.

use anyhow::{Result, ensure};

use super::{
    chip::{Chip, Kind},
    packed::Packed,
};

pub fn check(packed: &Packed, chip: &Chip) -> Result<()> {
    for cell in &packed.cells {
        let name = cell.name;
        ensure!(cell.has_attributes(), "{name} is not a cell as nextpnr writes one");
        ensure!(
            cell.type_name() != "ALU54B",
            "{name} is an ALU54B, which the placer cannot keep beside its multipliers: write the \
             sum as plain arithmetic"
        );
        if cell.kind == Some(Kind::Multiplier) {
            ensure!(
                ["SROA0", "SROB0"].iter().all(|port| !packed.is_used(cell, port)),
                "{name} shifts its inputs on to another multiplier, which the placer cannot keep \
                 beside it: use the ports A and B"
            );
        }
        let Some(tile) = cell.fixed_tile() else { continue };
        ensure!(
            cell.kind.is_none(),
            "{name} already has a site, and the placer chooses those of all logic, RAMs and \
             multipliers: remove its BEL attribute, or start from an unplaced design"
        );
        ensure!(chip.contains(tile), "{name} lies outside the chip: pack the design again");
    }
    for (kind, plural) in [
        (Kind::Lut, "LUTs"),
        (Kind::FlipFlop, "flip-flops"),
        (Kind::Ram, "block RAMs"),
        (Kind::Multiplier, "multipliers"),
    ] {
        let needed = packed.cells.iter().filter(|cell| cell.kind == Some(kind)).count();
        ensure!(
            needed <= chip.sites(kind),
            "the design has {needed} {plural}, and the chip {}: make it smaller, or choose a \
             larger chip",
            chip.sites(kind)
        );
    }
    Ok(())
}
