//! Steers the placement of a large design on the ECP5, through the netlist alone.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::netlist::members;

const PREFIX: &str = "$spacer$";

/// The LFE5U-85F's rows of logic. Every twelfth row holds RAMs or multipliers instead.
fn logic_rows() -> impl Iterator<Item = u32> {
    (2..=93).filter(|row| row % 12 != 10)
}

/// Holds the RAMs and multipliers where an earlier placement left them. nextpnr moves them to real
/// sites only as it ends, too late for the logic to follow.
pub fn pin_blocks(module: &mut Value, placed: &Value) -> Result<()> {
    for (name, cell) in members(&placed["cells"]) {
        if cell["type"] == "DP16KD" || cell["type"] == "MULT18X18D" {
            let ours = module["cells"].get_mut(name);
            ours.with_context(|| format!("nextpnr placed the unknown block {name}"))?["attributes"]
                ["BEL"] = cell["attributes"]["NEXTPNR_BEL"].clone();
        }
    }
    Ok(())
}

/// Fills one row in `period` with unconnected LUTs, as nextpnr has no setting for density. Carry
/// chains run along rows, so none is cut.
pub fn add_spacers(module: &mut Value, period: usize) {
    for row in logic_rows().skip(period / 2).step_by(period) {
        for column in 2..=124 {
            for lut in ["A.K0", "A.K1", "B.K0", "B.K1", "C.K0", "C.K1", "D.K0", "D.K1"] {
                let site = format!("X{column}/Y{row}/SLICE{lut}");
                module["cells"][format!("{PREFIX}{site}")] = json!({
                    "type": "TRELLIS_COMB",
                    "parameters": {},
                    "attributes": {"BEL": site},
                    "port_directions": {},
                    "connections": {},
                });
            }
        }
    }
}

/// Done before routing, so that spacers are in neither the report nor the bitstream.
pub fn remove_spacers(module: &mut Value) -> Result<()> {
    let cells = module["cells"].as_object_mut().context("the placed design has no cells")?;
    cells.retain(|name, _| !name.starts_with(PREFIX));
    Ok(())
}

#[test]
fn spacers_fill_their_share_of_the_chip_and_leave_no_trace() {
    let design = json!({"cells": {"ours": {"type": "LUT4"}}});
    let mut module = design.clone();
    add_spacers(&mut module, 5);
    assert_eq!(module["cells"].as_object().unwrap().len(), 1 + 83_640 / 5);
    remove_spacers(&mut module).unwrap();
    assert_eq!(module, design);
}

#[test]
fn only_blocks_are_pinned() {
    let cell = |kind: &str, attributes: Value| json!({"type": kind, "attributes": attributes});
    let design = |ram: Value, lut: Value| json!({"cells": {"ram": cell("DP16KD", ram), "lut": cell("TRELLIS_COMB", lut)}});
    let placed = design(json!({"NEXTPNR_BEL": "X4/Y22/EBR0"}), json!({"NEXTPNR_BEL": "X2/Y2"}));
    let mut module = design(json!({}), json!({}));
    pin_blocks(&mut module, &placed).unwrap();
    assert_eq!(module, design(json!({"BEL": "X4/Y22/EBR0"}), json!({})));
}
