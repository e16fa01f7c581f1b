//! A job's output, which replaces only what the same job wrote.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use cellmate_formats::store::{Output, Store};

use crate::{Error, Result};

pub const FOREIGN: &str = "it exists already, with something that this job did not write";

/// For a caller that has checked the output itself.
pub fn forcing() -> Store {
    let mut store = Store::default();
    store.force = true;
    store
}

/// Refuses a file that `is_ours` does not know.
pub fn claim(
    store: Store,
    path: &Path,
    is_ours: impl FnOnce(File) -> io::Result<bool>,
) -> Result<Output> {
    let objection = |file| Ok((!is_ours(file)?).then(|| FOREIGN.to_owned()));
    store.output_unless(path, objection).map_err(Error::Write)
}

/// Refuses a file that holds anything.
pub fn claim_new(store: Store, path: &Path) -> Result<Output> {
    claim(store, path, |_| Ok(false))
}

/// An output that is some of a job's numbered parts, one after another.
pub struct Assembled {
    pub output: Output,
    /// The parts that it holds already. They stay, even if the job has since been made smaller.
    pub held: BTreeSet<u64>,
}

impl Assembled {
    /// `parts` are all that are finished, in order.
    pub fn claim(
        store: Store,
        path: &Path,
        mut parts: impl Iterator<Item = (u64, Vec<u8>)>,
    ) -> Result<Self> {
        let mut held = BTreeSet::new();
        let output = claim(store, path, |file| {
            let (mut file, mut found) = (BufReader::new(file), Vec::new());
            while !file.fill_buf()?.is_empty() {
                let Some((number, part)) = parts.find(|(_, part)| !part.is_empty()) else {
                    return Ok(false);
                };
                found.clear();
                file.by_ref().take(part.len() as u64).read_to_end(&mut found)?;
                if found == part {
                    held.insert(number);
                } else {
                    file.seek_relative(-(found.len() as i64))?;
                }
            }
            Ok(true)
        })?;
        Ok(Self { output, held })
    }
}
