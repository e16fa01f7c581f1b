//! Names for the files that the user did not name.

use std::{
    env, fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use crate::atomic;
use crate::atomic::lock::{self, Locked};

/// Makes the first of `NAME-1.EXT`, `NAME-2.EXT` and so on that does not exist yet.
pub(super) fn create_numbered(path: &Path) -> io::Result<(Locked, PathBuf)> {
    let mut number = 0u64;
    loop {
        number += 1;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        let numbered =
            path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
        match lock::create(&numbered) {
            Ok(file) => return Ok((file, numbered)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(atomic::unwritable(&numbered, &error)),
        }
    }
}

/// Today's date as a name in the games folder, which is made if need be.
pub(super) fn dated(extension: &str) -> io::Result<PathBuf> {
    let folder = games_folder()
        .ok_or_else(|| io::Error::other("there is no data folder: set HOME, or give --pgn"))?;
    fs::create_dir_all(&folder).map_err(|error| atomic::unwritable(&folder, &error))?;
    let [year, month, day] = today();
    Ok(folder.join(format!("{year}-{month:02}-{day:02}.{extension}")))
}

/// Where games go that the user named no file for. It may not exist yet.
pub fn games_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual =
        if cfg!(target_vendor = "apple") { "Library/Application Support" } else { ".local/share" };
    let data = variable("XDG_DATA_HOME")
        .or_else(|| variable("APPDATA"))
        .or_else(|| Some(variable("HOME")?.join(usual)))?;
    Some(data.join("cellmate").join("games"))
}

/// The year, month and day in UTC.
pub fn today() -> [u64; 3] {
    date(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / 86_400)
}

fn date(mut days: u64) -> [u64; 3] {
    let (mut year, mut month) = (1970u64, 0);
    loop {
        let leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if days < length {
            return [year, month as u64 + 1, days + 1];
        }
        days -= length;
        month = (month + 1) % 12;
        year += u64::from(month == 0);
    }
}

#[test]
fn dates_count_leap_days() {
    assert_eq!([0, 11_016, 19_722].map(date), [[1970, 1, 1], [2000, 2, 29], [2023, 12, 31]]);
}
