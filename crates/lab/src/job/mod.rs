//! Long jobs as numbered units of work. A unit's outcome depends on the job and its number alone,
//! so units can run on any thread or machine, in any order, and again after a crash.

mod journal;
mod output;
mod pool;
mod shard;

use std::path::{Path, PathBuf};

use cellmate_formats::{atomic, store::Store};
use indicatif::{ProgressBar, ProgressStyle};
pub(crate) use journal::json_line;
pub use journal::{Header, Journal};
pub(crate) use output::{Assembled, FOREIGN, claim, claim_new, forcing};
pub use pool::run_units;
pub use shard::Shard;

use crate::{Error, Result};

/// The random numbers of one unit of a job.
pub fn random(seed: u64, unit: u64) -> fastrand::Rng {
    // Mixing the seed first keeps neighbouring seeds from sharing units.
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ unit).fork()
}

/// Where the job that writes `output` keeps its finished work.
pub fn checkpoint_path(output: &Path) -> PathBuf {
    let mut path = output.as_os_str().to_owned();
    path.push(".checkpoint");
    path.into()
}

/// A short name for an input's contents, by which a checkpoint knows it again.
pub fn fingerprint(bytes: &[u8]) -> String {
    const CRC: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);
    format!("{:016x}", CRC.checksum(bytes))
}

/// Replaces a file in one step.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    atomic::write(path, contents).map_err(Error::Write)
}

/// Fails now where [`write()`] would fail after the work.
pub fn check_writable(path: &Path) -> Result<()> {
    atomic::check_writable(path).map_err(Error::Write)
}

/// Like [`check_writable`], and refuses a file that holds anything.
pub fn check_new(path: &Path) -> Result<()> {
    claim_new(Store::default(), path).map(drop)
}

/// A progress bar on standard error, hidden when that is no terminal.
pub fn progress_bar(done: u64, total: u64, units: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {prefix}, {eta} left  {msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_prefix(units).with_position(done);
    bar.reset_eta();
    bar
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_two_units_of_neighbouring_seeds_share_their_numbers() {
        let firsts: HashSet<u64> = (0..30)
            .flat_map(|seed| (0..30).map(move |unit| super::random(seed, unit).u64(..)))
            .collect();
        assert_eq!(firsts.len(), 900);
    }
}
