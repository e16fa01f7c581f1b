//! What the commands that work through files have in common.

mod effort;
mod tally;

use std::path::Path;

use anyhow::ensure;
pub use effort::Effort;
pub use tally::Tally;

/// Not even `--force` lets an output replace one of the inputs.
pub fn check_apart(output: &Path, inputs: &[impl AsRef<Path>]) -> anyhow::Result<()> {
    if let Ok(target) = output.canonicalize() {
        let is_input = inputs
            .iter()
            .any(|input| input.as_ref().canonicalize().is_ok_and(|path| path == target));
        ensure!(!is_input, "{} is an input, and would be overwritten", output.display());
    }
    Ok(())
}
