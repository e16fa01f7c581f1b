//! Keeps rows of the ECP5 free of logic, so that a dense design leaves the router room.
//!
//! nextpnr has no setting for density. Unconnected LUTs therefore fill those rows while it places,
//! and are taken out again before it routes, so they are in neither the report nor the bitstream.

use anyhow::{Context, Result};
use serde_json::{Value, json};

const PREFIX: &str = "$spacer$";

/// The LFE5U-85F's rows of logic. Every twelfth row holds RAMs or multipliers instead.
fn logic_rows() -> impl Iterator<Item = u32> {
    (2..=93).filter(|row| row % 12 != 10)
}

/// Fills one row in `period`. Carry chains run along rows, so none is cut.
pub fn add(module: &mut Value, period: usize) {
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

pub fn remove(module: &mut Value) -> Result<()> {
    let cells = module["cells"].as_object_mut().context("the placed design has no cells")?;
    cells.retain(|name, _| !name.starts_with(PREFIX));
    Ok(())
}

#[test]
fn spacers_fill_their_share_of_the_chip_and_leave_no_trace() {
    let design = json!({"cells": {"ours": {"type": "LUT4"}}});
    let mut module = design.clone();
    add(&mut module, 5);
    assert_eq!(module["cells"].as_object().unwrap().len(), 1 + 83_640 / 5);
    remove(&mut module).unwrap();
    assert_eq!(module, design);
}
