//! The smallest Syzygy files: a king and queen against a king, with one value for each side to move.
//!
//! They take every position for White's win, 1 ply from a capture or mate. The library tries
//! captures itself, so the results are true but for stalemates. The distances are not.

use tempfile::TempDir;

pub const WIN: u8 = 4;
pub const DRAW: u8 = 2;
pub const LOSS: u8 = 0;

const ONE_VALUE: u8 = 0x80;

fn file(magic: [u8; 4], values: &[u8]) -> Vec<u8> {
    // Both sides stored, the order of the groups, the men as K, Q and k for each side, and padding.
    let mut bytes = [&magic[..], &[1, 0, 0x66, 0x55, 0xee, 0]].concat();
    bytes.extend(values.iter().flat_map(|&value| [ONE_VALUE, value]));
    bytes.resize(80, 0);
    bytes
}

/// KQvK.rtbw, with the results for White to move and for Black.
pub fn results(values: [u8; 2]) -> Vec<u8> {
    file([0x71, 0xe8, 0x23, 0x5d], &values)
}

pub fn folder() -> TempDir {
    let folder = tempfile::Builder::new().prefix("my  tables").tempdir().unwrap();
    std::fs::write(folder.path().join("KQvK.rtbw"), results([WIN, LOSS])).unwrap();
    std::fs::write(folder.path().join("KQvK.rtbz"), file([0xd7, 0x66, 0x0c, 0xa5], &[0])).unwrap();
    std::fs::write(folder.path().join("checksum.md5"), "").unwrap();
    folder
}
