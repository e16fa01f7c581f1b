//! What a killed program leaves in a folder, cleared by the next that writes there.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::{lock, splice};

/// How the name of a file that is not yet whole begins. Its writer holds a lock on it.
pub const DRAFT_PREFIX: &str = ".cellmate-draft-";

fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// What cannot be cleared now is left for the next time.
pub fn clear(folder: &Path) {
    for path in paths_in(folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with(DRAFT_PREFIX) && path.is_file() {
            _ = lock::open(&path, File::options().read(true)).map(|_held| fs::remove_file(&path));
        } else if name.starts_with('.') && name.ends_with(splice::PENDING_SUFFIX) {
            _ = match paths_in(folder).find(|games| splice::pending_path(games) == path) {
                Some(games) => {
                    lock::for_editing(&games, false).and_then(|file| splice::recover(&file, &games))
                }
                None => fs::remove_file(&path),
            };
        }
    }
}
