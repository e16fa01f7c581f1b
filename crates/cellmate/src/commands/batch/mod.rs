//! What the commands that work through files have in common.

mod effort;
mod tally;

use std::path::Path;

use anyhow::ensure;
use cellmate_formats::atomic;
pub use effort::Effort;
pub use tally::Tally;

/// Refuses, before the work starts, an output that cannot be written or is one of the inputs.
pub fn check_output(output: &Path, inputs: &[impl AsRef<Path>]) -> anyhow::Result<()> {
    if let Ok(target) = output.canonicalize() {
        let is_input = inputs
            .iter()
            .any(|input| input.as_ref().canonicalize().is_ok_and(|path| path == target));
        ensure!(!is_input, "{} is an input, and would be overwritten", output.display());
    }
    Ok(atomic::check_writable(output)?)
}
