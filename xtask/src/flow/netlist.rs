//! One module of Yosys's JSON netlist.

use std::fs;

use anyhow::{Context, Result};
use serde_json::Value;

/// Reads a netlist's top module. The cell library beside it is left out.
pub fn read_top(path: &str, top: &str) -> Result<Value> {
    let text = fs::read(path).with_context(|| format!("cannot read {path}"))?;
    let mut design: Value = serde_json::from_slice(&text).with_context(|| path.to_owned())?;
    let module = design["modules"].get_mut(top).with_context(|| format!("{path} has no {top}"))?;
    Ok(module.take())
}

/// The members of a JSON object, or none.
pub fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The items of a JSON array, or none.
pub fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}
