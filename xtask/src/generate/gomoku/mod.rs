//! The Gomoku core's generated sources.

use super::Generated;

pub fn files() -> anyhow::Result<Vec<Generated>> {
    Ok(Vec::new())
}
