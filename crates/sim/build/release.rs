//! Takes the first release's gateware from git's history, to test today's host on it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::Result;

const COMMIT: &str = "c59135b";

/// Returns the folder that holds its `hw`.
pub fn unpack(root: &Path, out: &Path) -> Result<PathBuf> {
    let (folder, archive) = (out.join(COMMIT), out.join("release.tar"));
    fs::create_dir_all(&folder)?;
    let mut pack = Command::new("git");
    pack.current_dir(root).args(["archive", COMMIT, "hw", "--output"]).arg(&archive);
    let mut unpack = Command::new("tar");
    unpack.current_dir(&folder).arg("-xf").arg(&archive);
    for mut command in [pack, unpack] {
        let output = command.output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).trim().into());
        }
    }
    Ok(folder)
}
