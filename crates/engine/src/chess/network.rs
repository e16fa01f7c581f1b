//! Reads a network file.

use std::{fs::File, io::Read, path::Path};

use cellmate_model::chess::Network;

use super::FileError;

/// Far more than the widest network takes.
const MAX_BYTES: u64 = 16 << 20;

pub fn load_network(path: &Path) -> Result<Network, FileError> {
    FileError::reading(path, || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Ok(Network::from_bytes(&bytes)?)
    })
}
