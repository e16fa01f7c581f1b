//! The console's ROMs.

use super::Generated;

pub fn files() -> anyhow::Result<Vec<Generated>> {
    Ok(Vec::new())
}
